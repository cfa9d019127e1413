;> {ret}: RET cannot end an EXE

        segment code
..start:
        push    ds
        xor     ax, ax
        push    ax
%ifdef FIXED
        retf
%else
        ret     ; {ret}
%endif
        segment stack stack
        resb    256
