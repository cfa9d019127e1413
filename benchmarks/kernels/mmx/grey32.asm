; Turns a 32-bit picture grey with PMADDWD, and then finds its edges from the rows above and below.

%include "kernel32.inc"

WIDTH   equ 640
PIXELS  equ WIDTH * 480

        mov     edi, [heap]
        mov     ecx, PIXELS + 256
        call    fill_random32
        mov     ebp, SCALED(4500)

frame:  mov     ebx, [heap]
        mov     eax, ebp
        and     eax, 255
        lea     esi, [ebx + eax * 4]
        lea     edi, [ebx + PIXELS * 5]
        mov     ecx, PIXELS / 4
        pxor    mm7, mm7
        movq    mm6, [weights]
.grey:  movq    mm0, [esi]
        movq    mm2, [esi + 8]
        movq    mm1, mm0
        movq    mm3, mm2
        punpcklbw mm0, mm7
        punpckhbw mm1, mm7
        punpcklbw mm2, mm7
        punpckhbw mm3, mm7
        pmaddwd mm0, mm6
        pmaddwd mm1, mm6
        pmaddwd mm2, mm6
        pmaddwd mm3, mm6
        packssdw mm0, mm1
        packssdw mm2, mm3
        pmaddwd mm0, [ones]
        pmaddwd mm2, [ones]
        psrld   mm0, 7
        psrld   mm2, 7
        packssdw mm0, mm2
        packuswb mm0, mm0
        movd    [edi], mm0
        add     esi, 16
        add     edi, 4
        dec     ecx
        jnz     .grey

        lea     esi, [ebx + PIXELS * 5 + WIDTH]
        lea     edi, [ebx + PIXELS * 6]
        mov     ecx, (PIXELS - 2 * WIDTH) / 8
.edge:  movq    mm0, [esi - WIDTH]
        movq    mm1, [esi + WIDTH]
        movq    mm2, mm0
        psubusb mm0, mm1
        psubusb mm1, mm2
        por     mm0, mm1
        movq    mm2, [esi - 1]
        movq    mm3, [esi + 1]
        movq    mm4, mm2
        psubusb mm2, mm3
        psubusb mm3, mm4
        por     mm2, mm3
        paddusb mm0, mm2
        movq    [edi], mm0
        add     esi, 8
        add     edi, 8
        loop    .edge
        mov     eax, [edi - 1000]
        fold    eax
        dec     ebp
        jnz     frame

        emms
        lea     edi, [ebx + PIXELS * 6]
        mov     ecx, (PIXELS - 2 * WIDTH) / 4
        jmp     fold_block32

        align   8
weights: dw     15, 75, 38, 0
ones:   dw      1, 1, 1, 1
