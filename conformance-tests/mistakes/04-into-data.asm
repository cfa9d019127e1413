;> {last}: `inc ax` is the last instruction
;> into the data message at {data}

        org     100h
        call    work
        mov     ax, 4C00h
        int     21h
work:   inc     ax ; {last}
%ifdef FIXED
        ret
%endif
message db      "Hello$" ; {data}
