; Makes a COM program a 16-bit DPMI client, with its PSP in ES.
        org     100h
        mov     ah, 4Ah
        mov     bx, 1000h
        int     21h
        mov     ax, 1687h
        int     2Fh
        push    es
        push    di
        mov     ah, 48h
        mov     bx, si
        int     21h
        mov     es, ax
        xor     ax, ax
        mov     bp, sp
        call    far [bp]
