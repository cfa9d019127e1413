;> {call}: DS was never set
;> instead of message
;> mov ds, ax

        segment code
..start:
%ifdef FIXED
        mov     ax, data
        mov     ds, ax
%endif
        mov     dx, message
        mov     ah, 9
        int     21h ; {call}
        mov     ax, 4C00h
        int     21h
        segment data
message db      "Hello$"
        segment stack stack
        resb    256
