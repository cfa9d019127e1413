;> {exit}: the program exits with its mouse callback onMouse

        org     100h
        mov     ax, 0Ch
        mov     cx, 1
        mov     dx, onMouse
        int     33h
%ifdef FIXED
        xor     ax, ax
        int     33h
%endif
        mov     ax, 4C00h
        int     21h ; {exit}
onMouse: retf
