;> {call}: INT 21h has no function AH=90h
;> `mov ah, 90h` at {set}

        org     100h
        call    choose
        mov     dl, "!"
        int     21h ; {call}
        mov     ax, 4C00h
        int     21h
choose:
%ifdef FIXED
        mov     ah, 2
%else
        mov     ah, 90h ; {set}
%endif
        ret
