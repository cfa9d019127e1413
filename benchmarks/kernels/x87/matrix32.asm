; Multiplies 100x100 matrices of doubles, a third of whose entries are zero.

%include "kernel32.inc"

N       equ 100
MATRIX  equ N * N * 8

        fninit
        mov     dword [rounds], SCALED(400)

again:  mov     edi, [heap]
        mov     ecx, 2 * MATRIX / 4
        call    fill_random32
        mov     esi, [heap]
.entry: cmp     byte [esi + 7], 85
        jae     .keep
        mov     dword [esi], 0
.keep:  fild    dword [esi]
        fmul    qword [unit]
        fstp    qword [esi]
        add     esi, 8
        cmp     esi, edi
        jb      .entry

        mov     esi, [heap]
        lea     ebp, [esi + MATRIX]
.row:   xor     ebx, ebx
.cell:  fldz
        lea     edx, [ebp + ebx * 8]
        xor     ecx, ecx
.term:  fld     qword [esi + ecx * 8]
        fmul    qword [edx]
        add     edx, N * 8
        inc     ecx
        faddp   st1, st0
        cmp     ecx, N
        jl      .term
        fst     qword [edi]
        add     edi, 8
        fistp   dword [result]
        mov     eax, [result]
        fold    eax
        inc     ebx
        cmp     ebx, N
        jl      .cell
        add     esi, N * 8
        cmp     esi, ebp
        jb      .row
        dec     dword [rounds]
        jnz     again
        ret

unit:   dq      1.3e-8
result: dd      0
rounds: dd      0
