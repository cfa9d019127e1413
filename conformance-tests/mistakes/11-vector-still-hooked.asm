;> {exit}: the program exits with INT 1Ch still hooked to handler
;> since {hook}

        org     100h
        mov     ax, 351Ch
        int     21h
        mov     [old], bx
        mov     [old + 2], es
        mov     dx, handler
        mov     ah, 25h
        int     21h ; {hook}
%ifdef FIXED
        lds     dx, [old]
        mov     ax, 251Ch
        int     21h
%endif
        mov     ax, 4C00h
        int     21h ; {exit}
handler: iret
old     dd      0
