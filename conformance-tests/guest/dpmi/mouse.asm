; A mouse event handler given straight to INT 33h runs in protected mode, as under Windows.
%include "client.inc"

        mov     ax, 13h
        int     10h
        xor     ax, ax
        int     33h
        push    cs
        pop     es
        mov     ax, 0Ch
        mov     cx, 2
        mov     edx, pressed
        int     33h
.wait:  cmp     word [y], 0
        je      .wait
        xor     ax, ax
        int     33h
        mov     ax, 3
        int     10h
        expect  word [y], 50, "the handler gets the position"
        done

pressed:
        mov     ds, [cs:data_selector]
        mov     [y], dx
        retf

y:      dw      0
