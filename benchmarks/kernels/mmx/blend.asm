; Blends a 160x100 picture of 32-bit pixels over another by each pixel's own alpha, one pixel a step.

%include "kernel.inc"

PIXELS  equ 160 * 100

        buffer  es, 1
        xor     di, di
        mov     cx, PIXELS + 256
        call    fill_random
        buffer  es, 2
        xor     di, di
        mov     cx, PIXELS
        call    fill_random
        buffer  ds, 1
        mov     ebp, SCALED(80000)
        pxor    mm7, mm7

frame:  mov     si, bp                  ; the source scrolls
        and     si, 255
        shl     si, 2
        xor     di, di
        mov     cx, PIXELS
.pixel: movd    mm0, [si]
        movd    mm1, [es:di]
        punpcklbw mm0, mm7
        punpcklbw mm1, mm7
        movq    mm2, mm0
        punpckhwd mm2, mm2
        punpckhdq mm2, mm2              ; alpha in all four words
        psubw   mm0, mm1
        pmullw  mm0, mm2
        psllw   mm1, 8
        paddw   mm0, mm1
        psrlw   mm0, 8
        packuswb mm0, mm7
        movd    [es:di], mm0
        add     si, 4
        add     di, 4
        loop    .pixel
        mov     eax, [es:4000]
        fold    eax
        dec     ebp
        jnz     frame

        emms
        xor     di, di
        mov     cx, PIXELS
        call    fold_block
        jmp     finish
