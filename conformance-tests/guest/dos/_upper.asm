; Copies standard input to standard output, in capitals.
        org     100h
next:   mov     ah, 3Fh
        mov     bx, 0
        mov     cx, 1
        mov     dx, letter
        int     21h
        test    ax, ax
        jz      done
        mov     dl, [letter]
        mov     ax, 6520h
        int     21h
        mov     ah, 02h
        int     21h
        jmp     next
done:   ret

letter: db      0
