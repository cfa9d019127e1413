; Blends one 640x480x32 picture over another, two pixels a step. The loop is tested at the top and
; reads its constants from memory.

%include "kernel32.inc"

BYTES   equ 640 * 480 * 4

        mov     edi, [heap]
        mov     ecx, (2 * BYTES + 4096) / 4
        call    fill_random32
        mov     ebp, SCALED(1400)

frame:  mov     edi, [heap]
        mov     eax, ebp
        and     eax, 255
        lea     esi, [edi + BYTES + eax * 8]
        xor     ecx, ecx
.pair:  cmp     ecx, BYTES
        jae     .done
        pxor    mm7, mm7
        movq    mm0, [esi + ecx]
        movq    mm4, [edi + ecx]
        movq    mm1, mm0
        movq    mm5, mm4
        punpcklbw mm0, mm7
        punpckhbw mm1, mm7
        punpcklbw mm4, mm7
        punpckhbw mm5, mm7
        movq    mm2, mm0
        punpckhwd mm2, mm2
        punpckhdq mm2, mm2
        movq    mm3, mm1
        punpckhwd mm3, mm3
        punpckhdq mm3, mm3
        pmullw  mm0, mm2                ; source * alpha
        pmullw  mm1, mm3
        paddw   mm0, [half]
        paddw   mm1, [half]
        psrlw   mm0, 8
        psrlw   mm1, 8
        paddw   mm0, mm4                ; + destination
        paddw   mm1, mm5
        pmullw  mm4, mm2                ; - destination * alpha
        pmullw  mm5, mm3
        paddw   mm4, [half]
        paddw   mm5, [half]
        psrlw   mm4, 8
        psrlw   mm5, 8
        psubw   mm0, mm4
        psubw   mm1, mm5
        packuswb mm0, mm1
        movq    [edi + ecx], mm0
        add     ecx, 8
        jmp     .pair
.done:  emms
        mov     eax, [edi + 40000]
        fold    eax
        dec     ebp
        jnz     frame

        mov     ecx, BYTES / 4
        jmp     fold_block32

        align   8
half:   times 4 dw 80h
