; The Mandelbrot set on the register stack, at the 53-bit precision that Watcom's programs set.

%include "kernel.inc"

        fninit
        fldcw   [precision53]
        mov     ebp, SCALED(160)

frame:  xor     edx, edx
        mov     word [y], -100
.row:   mov     word [x], -220
.pixel: fild    word [y]
        fmul    qword [step]
        fild    word [x]
        fmul    qword [step]
        fld     st1
        fld     st1                     ; zr zi cr ci
        mov     cx, 200
.orbit: fld     st0
        fmul    st0, st0
        fld     st2
        fmul    st0, st0                ; zi^2 zr^2 zr zi cr ci
        fld     st1
        fadd    st0, st1
        fcomp   dword [four]
        fnstsw  ax
        fsubp   st1, st0
        fadd    st0, st3
        fxch    st2
        fmulp   st1, st0
        fadd    st0, st0
        fadd    st0, st3
        fxch    st1
        test    ah, 1
        loopnz  .orbit
        fcompp
        fcompp
        movzx   ecx, cx
        add     edx, ecx
        inc     word [x]
        cmp     word [x], 100
        jl      .pixel
        inc     word [y]
        cmp     word [y], 100
        jl      .row
        fold    edx
        fld     qword [step]
        fmul    qword [zoom]
        fstp    qword [step]
        dec     ebp
        jnz     frame
        jmp     finish

step:   dq      0.01
zoom:   dq      0.9999
four:   dd      4.0
x:      dw      0
y:      dw      0
precision53: dw 027Fh
