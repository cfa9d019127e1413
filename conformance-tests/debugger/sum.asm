; Adds 5 + 4 + 3 + 2 + 1 through two levels of calls.
        org     100h
%include "say.inc"
start:  mov     cx, 5
        xor     ax, ax
.loop:  call    outer
        loop    .loop
        mov     [score], ax
        say     hello
        mov     di, buffer
        mov     cx, 8
        mov     al, 7
fill:   rep stosb
        mov     bx, [score]
        in      al, 21h
        mov     ax, 4C07h
        int     21h
outer:  push    bx
        call    inner
        pop     bx
        ret
inner:  add     ax, cx
        ret
LIMIT   equ     99
score   dw      0
hello   db      "Hello", 13, 10, "$"
buffer  times 8 db 0
table   dw      1, -2, 300
