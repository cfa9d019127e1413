;> {ret}: RET with an unbalanced stack: `push bx` at {push} has no matching POP

        org     100h
        mov     bx, 1234h
        call    work
        mov     ax, 4C00h
        int     21h
work:   push    bx ; {push}
        push    cx
        mov     cx, bx
        pop     cx
%ifdef FIXED
        pop     bx
%endif
        ret     ; {ret}
