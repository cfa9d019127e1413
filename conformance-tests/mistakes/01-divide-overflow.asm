;> {div}: divide overflow
;> 131172 by 2
;> DX:AX
;> xor dx, dx

        org     100h
        mov     dx, 2
        mov     ax, 100
        mov     bx, 2
%ifdef FIXED
        xor     dx, dx
%endif
        div     bx ; {div}
        mov     ax, 4C00h
        int     21h
