; Fourier transforms of 1,024 complex singles, with the twiddle factors kept on the x87's stack.

%include "kernel32.inc"

POINTS  equ 1024

        finit
        mov     ebp, SCALED(30000)
transform:
        mov     edi, [heap]
        mov     ecx, 2 * POINTS
        mov     edx, [seed]
.sample: next_random edx
        mov     [sample], edx
        fild    word [sample + 2]
        fstp    dword [edi]
        add     edi, 4
        loop    .sample
        mov     [seed], edx

        mov     dword [half], POINTS / 2
.stage: fldpi
        fidiv   dword [half]
        fsincos
        fstp    qword [cosine]
        fstp    qword [sine]
        fldz
        fld1
        mov     edx, [half]
        xor     ebx, ebx
.factor: mov    esi, [heap]
        lea     edi, [esi + POINTS * 8]
        lea     esi, [esi + ebx * 8]
.butterfly:
        fld     dword [esi]
        fsub    dword [esi + edx * 8]
        fld     dword [esi + 4]
        fsub    dword [esi + edx * 8 + 4]
        fld     dword [esi]
        fadd    dword [esi + edx * 8]
        fstp    dword [esi]
        fld     dword [esi + 4]
        fadd    dword [esi + edx * 8 + 4]
        fstp    dword [esi + 4]
        fld     st1
        fmul    st0, st3
        fld     st1
        fmul    st0, st5
        fsubp   st1
        fstp    dword [esi + edx * 8]
        fmul    st0, st2
        fxch
        fmul    st0, st3
        faddp   st1
        fstp    dword [esi + edx * 8 + 4]
        lea     esi, [esi + edx * 8]
        lea     esi, [esi + edx * 8]
        cmp     esi, edi
        jb      .butterfly
        fld     st0
        fmul    qword [sine]
        fld     st2
        fmul    qword [cosine]
        faddp   st1
        fxch    st2
        fmul    qword [sine]
        fxch
        fmul    qword [cosine]
        fsubrp  st1
        inc     ebx
        cmp     ebx, edx
        jb      .factor
        fcompp
        shr     dword [half], 1
        jnz     .stage

        mov     esi, [heap]
        fld     dword [esi + 808]
        fmul    dword [coarse]
        fistp   dword [sample]
        mov     eax, [sample]
        fold    eax
        dec     ebp
        jnz     transform
        ret

        align   8
cosine: dq      0
sine:   dq      0
coarse: dd      0.00001
half:   dd      0
sample: dd      0
