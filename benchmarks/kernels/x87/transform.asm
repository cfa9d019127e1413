; Rotates and projects 1,000 points held as floats, as a 3D engine does for each frame.

%include "kernel.inc"

POINTS  equ 1000

; Pushes the product of a row of the matrix and the point at SI.
%macro dot 1
        fld     dword [si]
        fmul    dword [matrix + %1 * 12]
        fld     dword [si + 4]
        fmul    dword [matrix + %1 * 12 + 4]
        fld     dword [si + 8]
        fmul    dword [matrix + %1 * 12 + 8]
        fxch    st2
        faddp   st1, st0
        faddp   st1, st0
%endmacro

        fninit
        mov     di, points
        mov     cx, POINTS * 3
        call    fill_random
        mov     si, points
convert:
        fild    word [si + 2]
        fmul    dword [shrink]
        fstp    dword [si]
        add     si, 4
        cmp     si, di
        jb      convert
        mov     dword [frames], SCALED(150000)

frame:  fild    dword [frames]
        fmul    dword [shrink]
        fsincos
        fst     dword [matrix]
        fstp    dword [matrix + 32]
        fst     dword [matrix + 8]
        fchs
        fstp    dword [matrix + 24]
        mov     si, points
        xor     edx, edx
        mov     cx, POINTS
.point: dot     0
        dot     1
        dot     2
        fadd    dword [distance]
        fdivr   dword [focus]
        fmul    st2, st0
        fmulp   st1, st0
        fistp   word [screen + 2]
        fistp   word [screen]
        add     edx, [screen]
        add     si, 12
        loop    .point
        fold    edx
        dec     dword [frames]
        jnz     frame
        jmp     finish

matrix: dd      1.0, 0.1, 0.0
        dd      -0.1, 0.98, 0.15
        dd      0.0, -0.15, 1.0
shrink: dd      0.0031
distance: dd    400.3
focus:  dd      256.0
screen: dd      0
frames: dd      0

        section .bss
points: resd    POINTS * 3
