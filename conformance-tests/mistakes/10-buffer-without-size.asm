;> {call}: the buffer buffer
;> has no size

        org     100h
        mov     dx, buffer
        mov     ah, 0Ah
        int     21h ; {call}
        mov     ax, 4C00h
        int     21h
buffer:
%ifdef FIXED
        db      20
%endif
        times   21 db 0
