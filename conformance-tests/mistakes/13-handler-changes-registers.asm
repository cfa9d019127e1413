;> {iret}: the handler of INT 1Ch changed SI (0001h to 0002h)

        org     100h
        mov     ax, 351Ch
        int     21h
        mov     [old], bx
        mov     [old + 2], es
        mov     dx, handler
        mov     ah, 25h
        int     21h ; {hook}
        mov     si, 1
idle:   cmp     byte [ticks], 0
        je      idle ; {idle}
        lds     dx, [old]
        mov     ax, 251Ch
        int     21h
        mov     ax, 4C00h
        int     21h
handler:
%ifdef FIXED
        push    si
%endif
        mov     si, 2
        mov     ax, si ; the BIOS saves AX
        inc     byte [cs:ticks]
%ifdef FIXED
        pop     si
%endif
        iret    ; {iret}
ticks   db      0
old     dd      0
