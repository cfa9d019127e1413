;> {call}: the buffer buffer
;> size as 20
;> may fill 22 bytes, but total starts after 12

        org     100h
        mov     dx, buffer
        mov     ah, 0Ah
        int     21h ; {call}
        mov     ax, 4C00h
        int     21h
buffer  db      20
length  db      0
%ifdef FIXED
text    times   20 db 0
%else
text    times   10 db 0
%endif
total   dw      0
