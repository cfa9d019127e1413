; Draws 32x32 sprites with colour 0 transparent, at any alignment. A row is only four steps long.

%include "kernel.inc"

WIDTH   equ 320
SIZE    equ 32
SHAPES  equ 16

        buffer  es, 1
        xor     di, di
        mov     cx, SHAPES * SIZE * SIZE / 4
        call    fill_random
        xor     di, di
holes:  cmp     byte [es:di], 100
        jae     .solid
        mov     byte [es:di], 0
.solid: inc     di
        cmp     di, SHAPES * SIZE * SIZE
        jb      holes
        buffer  ds, 1
        buffer  es, 2
        xor     di, di
        mov     cx, 4000h
        call    fill_random
        mov     ebp, SCALED(10000000)
        mov     ebx, 1

sprite: next_random ebx
        mov     eax, ebx
        shr     eax, 16
        mov     si, ax
        and     si, SHAPES - 1
        shl     si, 10
        mov     dx, WIDTH * (200 - SIZE)
        mul     dx
        mov     di, dx
        call    draw
        mov     eax, [es:di - WIDTH]
        fold    eax
        dec     ebp
        jnz     sprite

        emms
        xor     di, di
        mov     cx, 4000h
        call    fold_block
        jmp     finish

; Draws the shape at DS:SI at ES:DI.
draw:   mov     dx, SIZE
.row:   mov     cx, SIZE / 8
.step:  movq    mm0, [si]
        pxor    mm1, mm1
        pcmpeqb mm1, mm0
        pand    mm1, [es:di]
        por     mm0, mm1
        movq    [es:di], mm0
        add     si, 8
        add     di, 8
        loop    .step
        add     di, WIDTH - SIZE
        dec     dx
        jnz     .row
        ret
