; Integrates 4 / (1 + x^2) and a polynomial by the midpoint rule, at 64-bit precision. The sums are
; rounded to six decimals, so that a peer that computes in doubles finds the same checksum.

%include "kernel.inc"

STEPS   equ 50000

        fninit
        mov     dword [round], SCALED(3000)

again:  fild    dword [round]
        fmul    qword [nudge]           ; x
        fldz
        fldz                            ; polynomial, arctangent, x
        mov     cx, STEPS
.step:  fld     st2
        fmul    st0, st0
        fld1
        faddp   st1, st0
        fdivr   dword [four]
        faddp   st2, st0
        fld     qword [c3]
        fmul    st0, st3
        fsub    qword [c2]
        fmul    st0, st3
        fadd    qword [c1]
        fmul    st0, st3
        faddp   st1, st0
        fld     qword [width]
        faddp   st3, st0
        loop    .step
        call    fold_sum
        call    fold_sum
        fstp    st0
        dec     dword [round]
        jnz     again
        jmp     finish

fold_sum:
        fmul    qword [width]
        fimul   dword [million]
        fistp   dword [result]
        mov     eax, [result]
        fold    eax
        ret

width:  dq      0.00002
nudge:  dq      0.0000317
c1:     dq      1.7
c2:     dq      2.3
c3:     dq      0.9
four:   dd      4.0
million: dd     1000000
round:  dd      0
result: dd      0
