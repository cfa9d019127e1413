; Exits with the digit that is its argument.
        org     100h
        mov     al, [82h]
        sub     al, '0'
        mov     ah, 4Ch
        int     21h
