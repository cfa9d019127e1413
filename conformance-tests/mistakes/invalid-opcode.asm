;> {bad}: invalid opcode

        org     100h
%ifdef FIXED
        nop
%else
        ud2     ; {bad}
%endif
        mov     ax, 4C00h
        int     21h
