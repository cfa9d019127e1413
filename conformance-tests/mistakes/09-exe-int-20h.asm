;> {exit}: INT 20h cannot end an EXE

        segment code
..start:
%ifdef FIXED
        mov     ax, 4C00h
        int     21h
%else
        int     20h ; {exit}
%endif
        segment stack stack
        resb    256
