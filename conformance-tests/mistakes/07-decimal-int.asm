;> {call}: `int 21` is decimal

        org     100h
        mov     ah, 2
        mov     dl, "!"
%ifdef FIXED
        int     21h
%else
        int     21 ; {call}
%endif
        mov     ax, 4C00h
        int     21h
