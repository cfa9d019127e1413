; The keyboard. The handler in keyboard.inc reads the port, keeps the table of keys that
; are down, and passes each scan code on to _KeyboardISR.

_kbdInputs      equ KeyDown             ; by scan code: 1 while the key is held

        section .data
NextLevel       db 1                    ; the mission that Enter starts

        section .bss
_Quit           resb 1                  ; Esc was pressed
_Space          resb 1
_StartLevel     resb 1                  ; 1, 2 or 3 was pressed
Paused          resb 1

        section .text
proc _InstallKeyboardISR
        call    InstallKeyboard
        invoke  AtExit, _RemoveKeyboardISR
endproc

proc _RemoveKeyboardISR
        call    RemoveKeyboard
endproc

; Sets the flag that a key stands for. In: AL = scan code.
_KeyboardISR:
        cmp     al, KEY_ESC
        je      .quit
        cmp     al, KEY_SPACE
        je      .space
        cmp     al, KEY_P
        je      .pause
        mov     ah, [NextLevel]
        cmp     al, KEY_ENTER
        je      .start
        sub     al, KEY_1
        cmp     al, MISSION_COUNT
        jae     .done
        mov     ah, al
        inc     ah
.start: mov     [_StartLevel], ah
.done:  ret
.quit:  mov     byte [_Quit], 1
        ret
.space: mov     byte [_Space], 1
        ret
.pause: xor     byte [Paused], 1
        ret

proc ForgetKeys
.drain: call    ReadKey                 ; which ends with AL = 0
        jnz     .drain
        mov     [_Quit], al
        mov     [_Space], al
        mov     [_StartLevel], al
        mov     [Paused], al
endproc
