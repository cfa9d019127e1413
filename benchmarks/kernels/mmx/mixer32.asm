; Mixes eight voices of 16-bit sound into a buffer with clipping. The index counts up to zero.

%include "kernel32.inc"

BLOCK   equ 4096
VOICES  equ 8
SAMPLES equ 1 << 18

        mov     edi, [heap]
        mov     ecx, (SAMPLES + 2 * BLOCK) / 4
        call    fill_random32
        mov     ebp, SCALED(260000)
        mov     ebx, 1

block:  mov     edi, [heap]
        xor     eax, eax
        mov     ecx, BLOCK / 4
        rep     stosd
        mov     edx, VOICES
.voice: next_random ebx
        mov     eax, ebx
        shr     eax, 14
        and     eax, SAMPLES - 2
        lea     esi, [edi + eax + BLOCK]
        mov     eax, ebx
        and     eax, 7FFF7FFFh          ; left and right volume
        movd    mm5, eax
        punpckldq mm5, mm5
        mov     ecx, -BLOCK
.mix:   movq    mm0, [esi + ecx]
        movq    mm1, [esi + ecx + 8]
        pmulhw  mm0, mm5
        pmulhw  mm1, mm5
        paddsw  mm0, [edi + ecx]
        paddsw  mm1, [edi + ecx + 8]
        movq    [edi + ecx], mm0
        movq    [edi + ecx + 8], mm1
        add     ecx, 16
        jnz     .mix
        dec     edx
        jnz     .voice
        mov     eax, [edi - 100]
        fold    eax
        dec     ebp
        jnz     block

        emms
        mov     edi, [heap]
        mov     ecx, BLOCK / 4
        jmp     fold_block32
