; Prints one line, so the time is all start-up and exit.

        org     100h
        mov     dx, text
        mov     ah, 09h
        int     21h
        mov     ax, 4C00h
        int     21h

text:   db      "Hello, world!", 13, 10, "$"
