; Turns 640x480x32 grey and tints it, one pixel a step, with the grey level passing through AL.

%include "kernel32.inc"

PIXELS  equ 640 * 480

        mov     edi, [heap]
        mov     ecx, PIXELS
        call    fill_random32
        mov     ebp, SCALED(2000)
        pxor    mm7, mm7

frame:  mov     esi, [heap]
        lea     edi, [esi + PIXELS * 4]
        mov     [tint], ebp
        movd    mm6, [tint]
        mov     ecx, PIXELS
.pixel: movd    mm0, [esi]
        punpcklbw mm0, mm7
        pmaddwd mm0, [weights]
        movq    mm1, mm0
        psrlq   mm1, 32
        paddd   mm0, mm1
        movd    eax, mm0
        mov     al, ah
        movd    mm0, eax
        punpcklwd mm0, mm0
        paddusb mm0, mm6
        movd    [edi], mm0
        add     esi, 4
        add     edi, 4
        sub     ecx, 1
        jg      .pixel
        mov     eax, [edi - 400]
        fold    eax
        dec     ebp
        jnz     frame

        emms
        mov     edi, esi
        mov     ecx, PIXELS
        jmp     fold_block32

        align   8
weights: dw     29, 150, 77, 0
tint:   dd      0
