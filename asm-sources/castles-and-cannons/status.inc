; The status bar: the clock, and each player's castles, territory and cannons.

STATUS_HEIGHT   equ SCREEN_HEIGHT - MAP_HEIGHT
CLOCK_TOP       equ 2
COUNT_TOP       equ 28
BLUE_COUNTS     equ 50                  ; the middle of the first count of each side
RED_COUNTS      equ 430
COUNT_STEP      equ 80
HURRY_SECONDS   equ 5
DIGIT_OVERLAP   equ 5                   ; a digit's picture has room for its shadow

        section .text
proc _DrawStatusBar, DestOff, X, Y
        mov     edi, [ebp+.DestOff]
        invoke  _CopyBuffer, [_StatusBarOff], SCREEN_WIDTH, STATUS_HEIGHT, \
                edi, SCREEN_WIDTH, SCREEN_HEIGHT, [ebp+.X], [ebp+.Y]
        mov     esi, [ebp+.X]
        mov     ebx, [ebp+.Y]
        add     ebx, COUNT_TOP
        lea     eax, [esi+RED_COUNTS]
        invoke  DrawCounts, edi, _SmallNumFontOff, eax, ebx, \
                [_NumP1Castle], [Player1+Player.Territory], [Player1+Player.Cannons]
        lea     eax, [esi+BLUE_COUNTS]
        invoke  DrawCounts, edi, _BlueNumFontOff, eax, ebx, \
                [_NumP2Castle], [Player2+Player.Territory], [Player2+Player.Cannons]

        call    SecondsLeft
        add     ebx, CLOCK_TOP - COUNT_TOP
        cmp     eax, HURRY_SECONDS      ; the clock trembles as it runs out
        ja      .clock
        mov     ecx, [_AnimateTick]
        and     ecx, 2
        add     ebx, ecx
.clock: add     esi, SCREEN_WIDTH / 2
        invoke  DrawNumber, edi, _BigNumFontOff, eax, esi, ebx
endproc

proc SecondsLeft
        mov     eax, [_TimeTick]
        add     eax, FRAME_RATE - 1
        xor     edx, edx
        mov     ecx, FRAME_RATE
        div     ecx
endproc

proc DrawCounts, DestOff, font, x, y, castles, territory, cannons
        xor     ebx, ebx
.count: invoke  DrawNumber, [ebp+.DestOff], [ebp+.font], [ebp+.castles+ebx*4], [ebp+.x], [ebp+.y]
        add     dword [ebp+.x], COUNT_STEP
        inc     ebx
        cmp     ebx, 3
        jb      .count
endproc

; Draws a number centred on x, in a font that has a frame for each digit.
proc DrawNumber, DestOff, font, number, x, y
        lea     eax, [ebp+.number]
        invoke  Format, "%d", eax
        mov     eax, [ebp+.font]
        mov     ebx, [eax+Image.width]
        sub     ebx, DIGIT_OVERLAP
        imul    edi, [ebp+.x], 2        ; in half pixels
        sub     edi, DIGIT_OVERLAP
        mov     esi, Formatted
.measure:
        sub     edi, ebx
        inc     esi
        cmp     byte [esi], 0
        jne     .measure
        sar     edi, 1
        mov     esi, Formatted
.digit: movzx   eax, byte [esi]
        sub     eax, '0'
        invoke  DrawPicture, [ebp+.DestOff], [ebp+.font], eax, edi, [ebp+.y]
        add     edi, ebx
        inc     esi
        cmp     byte [esi], 0
        jne     .digit
endproc
