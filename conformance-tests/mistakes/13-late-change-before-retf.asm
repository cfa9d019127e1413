;> {return}: the handler of INT 08h (IRQ 0) changed SI

; It returns by RETF, and errs only after more runs than an instruction is checked for.
LATE    equ     2500

        org     100h
        mov     ax, 3508h
        int     21h
        mov     [old], bx
        mov     [old + 2], es
        mov     dx, handler
        mov     ah, 25h
        int     21h
        mov     al, 34h
        out     43h, al
        mov     al, 40
        out     40h, al
        mov     al, 0
        out     40h, al
idle:   hlt
        cmp     word [ticks], LATE
        jbe     idle
        mov     al, 36h
        out     43h, al
        mov     al, 0
        out     40h, al
        out     40h, al
        lds     dx, [old]
        mov     ax, 2508h
        int     21h
        mov     ax, 4C00h
        int     21h

handler: push   ax
        inc     word [cs:ticks]
%ifndef FIXED
        cmp     word [cs:ticks], LATE
        jne     done
        inc     si
%endif
done:   mov     al, 20h
        out     20h, al
        push    bp
        mov     bp, sp
        push    word [bp + 8]
        popf
        pop     bp
        pop     ax
        retf    2 ; {return}
ticks   dw      0
old     dd      0
