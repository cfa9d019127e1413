;> {ret}: RET with an unbalanced stack: 2 bytes more were popped
;> at {call}

        org     100h
        call    work ; {call}
        mov     ax, 4C00h
        int     21h
work:
%ifdef FIXED
        push    bx
%endif
        inc     bx
        pop     bx
        ret     ; {ret}
