;> {call}: the string message ({text})
;> no `$`

        org     100h
        mov     dx, message
        mov     ah, 9
        int     21h ; {call}
        mov     ax, 4C00h
        int     21h
message db      "Hello", 13, 10 ; {text}
%ifdef FIXED
        db      "$"
%endif
