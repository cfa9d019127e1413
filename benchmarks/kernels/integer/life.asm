; Conway's Life on a 256 by 200 field of bytes, as students write it: a routine counts the neighbours.

%include "kernel.inc"

WIDTH   equ 256
CELLS   equ WIDTH * 200

        buffer  es, 1
        xor     di, di
        mov     cx, 4000h
        call    fill_random
        push    es
        pop     ds
        buffer  es, 2
        xor     si, si
seeded: and     byte [si], 1
        mov     byte [es:si], 0
        inc     si
        jnz     seeded
        mov     bp, SCALED(7000)

generation:
        mov     si, WIDTH + 1
.cell:  call    neighbours
        cmp     al, 3
        je      .lives
        cmp     al, 2
        jne     .dies
        cmp     byte [si], 0
        je      .dies
.lives: mov     byte [es:si], 1
        jmp     .next
.dies:  mov     byte [es:si], 0
.next:  inc     si
        cmp     si, CELLS
        jb      .cell
        ; A few new cells keep the field alive.
        mov     edx, [ss:seed]
        mov     cx, 200
.sow:   next_random edx
        mov     ebx, edx
        shr     ebx, 16
        mov     byte [es:bx], 1
        loop    .sow
        mov     [ss:seed], edx
        push    ds
        push    es
        pop     ds
        pop     es
        dec     bp
        jnz     generation

        xor     di, di
        mov     cx, CELLS / 4
        call    fold_block
        jmp     finish

; Gives in AL the number of live cells around DS:SI.
neighbours:
        mov     al, [si - WIDTH - 1]
        add     al, [si - WIDTH]
        add     al, [si - WIDTH + 1]
        add     al, [si - 1]
        add     al, [si + 1]
        add     al, [si + WIDTH - 1]
        add     al, [si + WIDTH]
        add     al, [si + WIDTH + 1]
        ret
