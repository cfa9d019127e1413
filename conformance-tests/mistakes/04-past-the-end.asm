;> {last}: `int 21h` is the last instruction that ran
;> past the end of the code

        org     100h
        mov     ah, 2
        mov     dl, "!"
        int     21h ; {last}
%ifdef FIXED
        mov     ax, 4C00h
        int     21h
%endif
