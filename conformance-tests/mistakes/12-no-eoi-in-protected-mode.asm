;> {iret}: the handler of INT 08h (IRQ 0) never sent EOI

%include "protected.inc"
        mov     ax, 204h
        mov     bl, 8
        int     31h
        push    cx
        push    dx
        mov     cx, cs
        mov     dx, handler
        mov     ax, 205h
        int     31h
        hlt
        pop     dx
        pop     cx
        int     31h
        mov     ax, 4C00h
        int     21h
handler:
%ifdef FIXED
        push    ax
        mov     al, 20h
        out     20h, al
        pop     ax
%endif
        iret    ; {iret}
