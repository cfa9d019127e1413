;> {call}: the handler of INT 1Ch calls INT 21h AH=2Ch while DOS is busy

        org     100h
        mov     ax, 351Ch
        int     21h
        mov     dx, handler
        mov     ah, 25h
        int     21h
print:  mov     ah, 2
        mov     dl, 13
        int     21h
        cmp     byte [ticks], 2
        jb      print
        push    es
        pop     ds
        mov     dx, bx
        mov     ax, 251Ch
        int     21h
        mov     ax, 4C00h
        int     21h
handler:
        pusha
%ifdef FIXED
        mov     ah, 0
        int     1Ah
%else
        mov     ah, 2Ch
        int     21h ; {call}
%endif
        inc     byte [cs:ticks]
        popa
        iret
ticks   db      0
