; Port traffic: writes the palette and reads it back, latches the timer and reads the interrupt mask.

%include "kernel.inc"

        mov     ax, 0013h
        int     10h
        mov     ebp, SCALED(8000)

frame:  mov     dx, 3C8h
        xor     al, al
        out     dx, al
        inc     dx
        mov     cx, 768
.write: mov     ax, bp
        add     al, cl
        and     al, 3Fh
        out     dx, al
        loop    .write
        mov     dx, 3C7h
        xor     eax, eax
        out     dx, al
        mov     dx, 3C9h
        mov     cx, 768
.read:  in      al, dx
        fold    eax
        loop    .read
        mov     cx, 100
.timer: xor     al, al
        out     43h, al
        in      al, 40h
        in      al, 40h
        in      al, 21h
        out     21h, al
        loop    .timer
        dec     ebp
        jnz     frame

        mov     ax, 0003h
        int     10h
        jmp     finish
