;> {call}: the string message
;> for 12 bytes, into other

; A message may run on into a shared line ending, but not into another message.
        org     100h
        mov     dx, message
        mov     ah, 9
        int     21h ; {call}
        mov     ax, 4C00h
        int     21h
message db      "Hello"
%ifdef FIXED
newline db      13, 10, "$"
%endif
other   db      "Goodbye$"
