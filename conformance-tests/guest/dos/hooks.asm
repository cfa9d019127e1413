; MS-DOS's console driver prints through INT 29h, which calls INT 10h, and reads through INT 16h.

%include "dos.inc"

; VECTOR, HANDLER
%macro hook 2
        dos     3500h + %1
        mov     [old], bx
        mov     [old + 2], es
        push    cs
        pop     es
        mov     word [next], seen
        dos     2500h + %1, %2
%endmacro

%macro unhook 1
        push    ds
        lds     dx, [old]
        dos     2500h + %1
        pop     ds
%endmacro

        hook    29h, note
        dos     0900h, greeting
        expect  ax, 0924h, "the call's result outlives the hook"
        dos     0200h, '!'
        unhook  29h
        expect_text seen, "INT 29h sees the console's output", "hi!", 0

        hook    10h, on_video
        mov     bx, 1
        dos     4000h, word_of_4, 4
        expect  ax, 4, "a handle write's count outlives the hook"
        expect  bx, 1, "and so does its handle"
        mov     al, '?'
        int     29h
        unhook  10h
        expect_text seen, "INT 10h sees the console's output", "four?", 0
        mov     ah, 03h
        mov     bh, 0
        int     10h
        expect  dl, 8, "each character reaches the screen once"

        hook    16h, on_keyboard
        dos     0B00h
        expect  al, 0FFh, "the status call sees the hook's key"
        expect  word [typed], keys, "and leaves it there"
        dos     0800h
        expect  al, 'k', "a read gets the hook's key"
        dos     0A00h, line
        expect_text line + 1, "line input gets the hook's keys", 2, "ey", 13
        dos     0600h, 0FFh
        expect_zero 1, "the hook has no more keys"
        unhook  16h
        done

on_video:
        cmp     ah, 0Eh
        jne     chain
note:   push    bx
        mov     bx, [cs:next]
        mov     [cs:bx], al
        inc     word [cs:next]
        pop     bx
chain:  jmp     far [cs:old]

; Serves the old and the enhanced read and status calls from `keys`.
on_keyboard:
        test    ah, ~11h
        jnz     chain
        push    bx
        mov     bx, [cs:typed]
        test    ah, 1
        jnz     .peek
        inc     word [cs:typed]
.peek:  movzx   ax, byte [cs:bx]
        pop     bx
        test    ax, ax
        sti
        retf    2

old:    dd      0
next:   dw      0
typed:  dw      keys
keys:   db      "key", 13, 0
greeting: db    "hi$"
word_of_4: db   "four"
line:   db      8
        times 9 db 0
seen:   times 64 db 0
