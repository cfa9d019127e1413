; Space Pirates, the Quest for More Booty: fly, fight, trade and smuggle among nine planets.
; A new program, written after the design by Frank Lesniak and team. README.md has the
; controls and a guide to the files.

%include "game.inc"

COMMAND_TAIL    equ 81h                 ; in the PSP

        section .text
proc Main
        call    ChooseSeed
        invoke  LoadImages, FirstPicture, EndOfPictures
        invoke  LoadSounds, FirstSound, EndOfSounds
        call    _InstallHandlers
        mov     dword [GameFlags], MODE_CONTROL

.evalGameFlags:
        bsf     eax, [GameFlags]        ; each mode runs until it sets another
        cmp     eax, QUIT_BIT
        je      .quit
        call    [ModeRoutines+eax*4]
        jmp     .evalGameFlags

.quit:  call    _UninstallHandlers
        cmp     dword [InProgress], 0
        je      .thanks
        call    CargoAboard
        invoke  Print, `Doubloons: %d. Tons of cargo: %d. Deliveries: %d.\n`, \
                [Doubloons], eax, [Deliveries]
.thanks:
        invoke  Print, `Thank you for playing Space Pirates.\n`
        xor     eax, eax
endproc

; A number on the command line gives the same universe every time.
proc ChooseSeed
        call    SeedFromClock
        mov     esi, COMMAND_TAIL
        xor     ebx, ebx
.next:  movzx   eax, byte [esi]
        inc     esi
        cmp     al, ' '
        je      .next
        sub     eax, '0'
        cmp     eax, 9
        ja      .return
        imul    ebx, 10
        add     ebx, eax
        mov     [RandomSeed], ebx
        jmp     .next
endproc

        section .data
ModeRoutines:                           ; by bit of GameFlags
        dd      SpaceLoop, ControlLoop, LoadMode, SaveMode, NewMode, 0, 0, 0, 0, PlanetLoop
