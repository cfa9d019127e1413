; Quester: a side-scrolling space fight in mode 13h.
; A new program, after the 1999 design by Nick Bhavsar, Joe Petrovic, Josh Bishop and
; Sergio Solomon.
;
; Every routine keeps all registers but its outputs, with two conventions: ES always addresses
; ScreenBuffer, and FS is free for any routine to point at the pictures it reads.

%include "real.inc"
%include "parts.asm"

section .data

Usage           db "Usage: QUESTER [1|2|3|BOSS]   starts in that sector, or at the last boss", 0
Victory         db "Quester: mission complete. Score ", 0
Defeat          db "Quester: all ships lost. Score ", 0
Unfinished      db "Quester: mission left unfinished. Score ", 0
Farewell        dw Unfinished

section .bss

FirstSector     resb 1

section .text

; Main: loops through the main menu and the game.
Main:
        call    ReadArguments
        call    StartMachine
.menu:  call    LoadMenu
        call    RunMenu
        jc      LeaveGame
        mov     word [Farewell], Unfinished
        mov     al, [FirstSector]
        call    NewGame
.sector:
        call    PlaySector
        cmp     byte [exitflag], EXIT_TO_DOS
        je      LeaveGame
        call    FadeOut
        cmp     byte [exitflag], EXIT_TO_MENU
        je      .menu
        cmp     byte [exitflag], EXIT_LOST
        je      .lost
        inc     byte [Sector]
        cmp     byte [Sector], NumSectors
        jb      .sector
        mov     word [Farewell], Victory
        mov     dx, WinFile
        mov     bx, VictorySong
        jmp     .ending
.lost:  mov     word [Farewell], Defeat
        mov     dx, LoseFile
        mov     bx, DefeatSong
.ending:
        call    ShowEnding
        jnc     .menu

LeaveGame:
        call    MidiStop
        call    FadeOut
        call    StopMachine
        mov     si, [Farewell]
        mov     ax, [PlayerScore]
        jmp     ExitWithScore

; Fail: ends the program from any depth.
; In:  SI = message, DX = file name or 0
Fail:
        call    StopMachine
        jmp     ExitWithMessage

; ReadArguments: a sector's number starts there, and BOSS starts at the last boss.
ReadArguments:
        mov     si, CommandTail + 1
.blank: lodsb
        cmp     al, " "
        je      .blank
        cmp     al, CR
        je      .done
        mov     edx, [si - 1]
        or      edx, "    "             ; lower case
        cmp     edx, "boss"
        je      .boss
        sub     al, "1"
        cmp     al, NumSectors
        jae     .wrong
        cmp     byte [si], " "
        ja      .wrong
        mov     [FirstSector], al
.done:  ret
.boss:  mov     byte [FirstSector], NumSectors - 1
        mov     byte [BossPractice], 1
        ret
.wrong: mov     si, Usage
        xor     dx, dx
        jmp     ExitWithMessage

; StartMachine: takes over the screen, timer, keyboard and sound card, and then gets memory.
StartMachine:
        Gmode
        call    FindBiosFont
        call    InitMouse
        call    InstallTimer
        call    InstallKeyboard
        call    MidiDetect
        call    AllocScreenBuffer
        call    AllocateBuffers
        mov     cx, NumWavs
        jmp     InitSound

; StopMachine: gives them back.
StopMachine:
        call    MidiStop
        call    StopSound
        call    RemoveKeyboard
        call    DeInstallTimer
        Tmode
        ret
