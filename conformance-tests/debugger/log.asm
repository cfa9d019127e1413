; Echoes three keys, appends each to LOG.TXT, and exits with 3.
        org     100h
        mov     ah, 5Bh                 ; fails if the file is there
        xor     cx, cx
        mov     dx, name
        int     21h
        jc      done
        mov     bx, ax
again:  mov     ah, 1
        int     21h
        mov     [key], al
        mov     ah, 40h
        mov     cx, 1
        mov     dx, key
        int     21h
wrote:  inc     byte [count]
        cmp     byte [count], 3
        jb      again
done:   mov     al, [count]
        mov     ah, 4Ch
        int     21h
name    db      "LOG.TXT", 0
key     db      0
count   db      0
