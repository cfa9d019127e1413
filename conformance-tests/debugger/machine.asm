; Uses mode 13h, MMX, the x87 and the timer, and then waits for ever.
        org     100h
        mov     ax, 13h
        int     10h
        mov     ax, 2508h
        mov     dx, timer
        int     21h
        movq    mm0, [lanes]
mmx:    emms
        fld     dword [half]
x87:    int3
idle:   hlt
        jmp     idle
timer:  inc     word [cs:ticks]
        push    ax
        mov     al, 20h
        out     20h, al
        pop     ax
        iret
ticks   dw      0
lanes   dw      1, 2, -1, 100h
half    dd      -1.5
dots    db      1, 2, 4, 15
