;> {ret}: RET pops only an offset
;> `int 60h` at {int}
;> `iret`

        org     100h
        mov     dx, handler
        mov     ax, 2560h
        int     21h
        int     60h ; {int}
        xor     dx, dx
        mov     ds, dx
        int     21h
        mov     ax, 4C00h
        int     21h
handler:
%ifdef FIXED
        iret
%else
        ret     ; {ret}
%endif
