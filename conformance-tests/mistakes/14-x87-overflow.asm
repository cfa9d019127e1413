;> {load}: `fld1` causes an x87 stack overflow

        org     100h
        mov     cx, 10
next:   fld1    ; {load}
%ifdef FIXED
        fstp    st0
%endif
        loop    next
        mov     ax, 4C00h
        int     21h
