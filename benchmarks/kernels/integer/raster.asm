; Self-modifying code of the other kind: a blitter that rewrites an opcode to choose its raster
; operation, and a line drawer that turns INC into DEC to change direction.

%include "kernel.inc"

        buffer  es, 1
        xor     di, di
        mov     cx, 4000h
        call    fill_random
        mov     ebp, SCALED(230000)
        mov     edx, 1

shape:  next_random edx
        mov     eax, edx
        shr     eax, 16
        mov     di, ax
        and     di, 7FFEh
        mov     bx, ax
        shr     bx, 14
        mov     bl, [operations + bx]
        mov     [combine + 1], bl
        and     al, 8
        or      al, 47h                 ; INC DI or DEC DI
        mov     [advance], al
        call    blit
        call    line
        dec     ebp
        jnz     shape

        xor     di, di
        mov     cx, 4000h
        call    fold_block
        jmp     finish

blit:   mov     bl, 40
        mov     ax, dx
.row:   mov     cx, 32
combine:
        xor     [es:di], ax
        add     ax, cx
        add     di, 2
        loop    combine
        add     di, 320 - 64
        dec     bl
        jnz     blit.row
        ret

line:   mov     cx, 150
        xor     bx, bx
.pixel: add     [es:di], cl
        add     bx, dx
        jnc     advance
        add     di, 320
advance:
        inc     di
        loop    line.pixel
        ret

operations: db  01h, 29h, 31h, 89h      ; ADD, SUB, XOR, MOV
