;> {ret}: IRET pops an offset, CS and the flags
;> the near CALL at {call}

; The twin also uses RET as a jump, and reads data after a CALL.
        org     100h
%ifdef FIXED
        pushf
        push    cs
%endif
        call    work ; {call}
        push    onward
        ret
onward: call    skip
        db      "text", 0
        mov     ax, 4C00h
        int     21h
work:   iret    ; {ret}
skip:   pop     si
.more:  lodsb
        test    al, al
        jnz     .more
        push    si
        ret
