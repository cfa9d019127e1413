;> {ret}: RETF pops an offset and CS
;> the near CALL at {call}

        org     100h
%ifdef FIXED
        push    cs
%endif
        call    work ; {call}
        mov     ax, 4C00h
        int     21h
work:   retf    ; {ret}
