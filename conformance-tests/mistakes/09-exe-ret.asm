;> {ret}: RET cannot end an EXE
;> 4C00h

        segment code
..start:
        nop
%ifdef FIXED
        mov     ax, 4C00h
        int     21h
%else
        ret     ; {ret}
%endif
        segment stack stack
        resb    256
