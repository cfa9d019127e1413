; Draws colour-keyed 64x48 sprites on a 640x480x32 screen, from a routine with C's calling
; convention whose rows end by comparing pointers.

%include "kernel32.inc"

PITCH   equ 640 * 4
SCREEN  equ 480 * PITCH
WIDTH   equ 64
HEIGHT  equ 48
SHAPE   equ WIDTH * HEIGHT * 4
SHAPES  equ 8
KEY     equ 00FF00FFh

        mov     edi, [heap]
        mov     ecx, (SCREEN + SHAPES * SHAPE) / 4
        call    fill_random32
        mov     ecx, SHAPES * SHAPE / 4
holes:  sub     edi, 4
        test    byte [edi + 3], 40h
        jz      .solid
        mov     dword [edi], KEY
.solid: loop    holes
        mov     ebp, SCALED(450000)
        mov     ebx, 1

sprite: next_random ebx
        mov     eax, 640 * (480 - HEIGHT)
        mul     ebx
        mov     edi, [heap]
        mov     eax, ebp
        and     eax, SHAPES - 1
        imul    eax, SHAPE
        push    HEIGHT
        push    WIDTH
        lea     eax, [edi + eax + SCREEN]
        push    eax
        lea     edi, [edi + edx * 4]
        push    edi
        call    draw
        add     esp, 16
        mov     eax, [edi + PITCH]
        fold    eax
        dec     ebp
        jnz     sprite

        mov     edi, [heap]
        mov     ecx, SCREEN / 4
        jmp     fold_block32

; void draw(pixel *to, pixel *from, int width, int height)
draw:   push    ebp
        mov     ebp, esp
        push    esi
        push    edi
        mov     edi, [ebp + 8]
        mov     esi, [ebp + 12]
        mov     eax, KEY
        movd    mm6, eax
        punpckldq mm6, mm6
.row:   mov     eax, [ebp + 16]
        lea     edx, [esi + eax * 4]
        mov     eax, edi
.pair:  movq    mm0, [esi]
        movq    mm1, mm0
        pcmpeqd mm1, mm6
        movq    mm2, [eax]
        pand    mm2, mm1
        pandn   mm1, mm0
        por     mm1, mm2
        movq    [eax], mm1
        add     eax, 8
        add     esi, 8
        cmp     esi, edx
        jne     .pair
        add     edi, PITCH
        dec     dword [ebp + 20]
        jg      .row
        emms
        pop     edi
        pop     esi
        pop     ebp
        ret
