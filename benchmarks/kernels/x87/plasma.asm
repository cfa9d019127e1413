; Builds a demo's plasma and tunnel tables: sine, cosine, arctangent, logarithm and square root.

%include "kernel.inc"

        fninit
        mov     dword [frames], SCALED(750)

frame:  xor     edx, edx
        mov     word [y], -100
.row:   mov     word [x], -160
.pixel: fild    word [y]
        fadd    dword [offset]
        fild    word [x]
        fadd    dword [offset]          ; x y
        fld     st1
        fld     st1
        fpatan
        fmul    dword [arms]
        fiadd   dword [frames]
        fsin                            ; wave x y
        fxch    st2
        fmul    st0, st0
        fxch    st1
        fmul    st0, st0
        faddp   st1, st0
        fsqrt
        fldln2
        fxch    st1
        fyl2x
        fmul    dword [arms]
        fcos
        faddp   st1, st0
        fmul    dword [amplitude]
        fistp   dword [colour]
        add     edx, [colour]
        inc     word [x]
        cmp     word [x], 160
        jl      .pixel
        inc     word [y]
        cmp     word [y], 100
        jl      .row
        fold    edx
        dec     dword [frames]
        jnz     frame
        jmp     finish

offset: dd      0.37
arms:   dd      5.0
amplitude: dd   63.3
colour: dd      0
frames: dd      0
x:      dw      0
y:      dw      0
