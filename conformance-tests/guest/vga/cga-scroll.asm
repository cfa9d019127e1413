; Scrolling a window in mode 4 moves both banks of lines, and stays inside the window.

%include "../test.inc"

        mov     ax, 4
        int     10h
        push    0B800h
        pop     es
        mov     dword [es:4 * 80], 44332211h            ; line 8
        mov     dword [es:2000h + 4 * 80], 88776655h    ; line 9
        mov     ax, 0601h
        mov     bh, 0AAh
        mov     cx, 0001h
        mov     dx, 0101h
        int     10h
        expect  dword [es:0], 44330000h, "an even line moves up"
        expect  dword [es:2000h], 88770000h, "an odd line moves up"
        expect  dword [es:4 * 80], 0AAAA2211h, "the row left behind is filled"
        mov     ax, 3
        int     10h
        done
