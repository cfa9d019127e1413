; Should print 3 lives, but does not. docs/debugging.md finds out why.
        org     100h
start:  call    clear
        mov     dl, [lives]
        add     dl, '0'
        mov     ah, 2
        int     21h
        ret

clear:  mov     di, row
        mov     cx, 8
        xor     ax, ax
        rep stosw
        ret

row     times 8 db '#'
lives   db      3
