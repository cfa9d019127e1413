;> {handler}: the handler of INT 08h (IRQ 0) changed ES

        org     100h
        mov     ax, 3508h
        int     21h
        mov     [old], bx
        mov     [old + 2], es
        mov     dx, handler
        mov     ah, 25h
        int     21h ; {hook}
idle:   cmp     byte [ticks], 0
        je      idle ; {idle}
        lds     dx, [old]
        mov     ax, 2508h
        int     21h
        mov     ax, 4C00h
        int     21h
handler: inc     byte [cs:ticks] ; {handler}
%ifndef FIXED
        push    cs
        pop     es
%endif
        jmp     far [cs:old]
ticks   db      0
old     dd      0
