;> {ret}: RET pops only an offset
;> the far CALL at {call}
;> `retf`

        segment code
..start:
        call    far work ; {call}
        mov     ax, 4C00h
        int     21h
        segment library
work:
%ifdef FIXED
        retf
%else
        ret     ; {ret}
%endif
        segment stack stack
        resb    256
