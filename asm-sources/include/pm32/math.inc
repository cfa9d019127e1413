; Angles and vectors, on the x87. An angle is in 256ths of a turn, clockwise on the screen
; from "to the right".

FULL_TURN       equ 256

; Puts a number from 0 to limit - 1 in EAX, and keeps the other registers.
%macro random_below 1
        mov     eax, %1
        call    RandomBelow
%endmacro

        section .data
RadiansPerStep  dq 0.02454369260617026  ; 2 pi / FULL_TURN

        section .text
; Returns the direction of a vector.
proc AngleOf, x, y
        fild    dword [ebp+.y]
        fild    dword [ebp+.x]
        fpatan
        fdiv    qword [RadiansPerStep]
        fistp   dword [ebp+.x]
        movzx   eax, byte [ebp+.x]
endproc

proc LengthOf, x, y
        fild    dword [ebp+.x]
        fmul    st0
        fild    dword [ebp+.y]
        fmul    st0
        faddp
        fsqrt
        fistp   dword [ebp+.x]
        mov     eax, [ebp+.x]
endproc

; Returns the vector with a direction and a length: x in EAX and y in EDX.
proc VectorOf, angle, length
        fild    dword [ebp+.angle]
        fmul    qword [RadiansPerStep]
        fsincos
        fimul   dword [ebp+.length]
        fistp   dword [ebp+.angle]
        mov     eax, [ebp+.angle]
        fimul   dword [ebp+.length]
        fistp   dword [ebp+.angle]
        mov     edx, [ebp+.angle]
endproc
