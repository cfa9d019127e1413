;> {div}: divide error in `div bl`: division of 100 by zero

        org     100h
        mov     ax, 100
%ifdef FIXED
        mov     bl, 7
%else
        mov     bl, 0
%endif
        div     bl ; {div}
        mov     ax, 4C00h
        int     21h
