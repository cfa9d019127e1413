; Plays nine FM voices as fast as the AdLib's delays allow, and checks the chip's timer as it goes.

%include "kernel.inc"

ADLIB   equ 388h

        mov     si, instrument
patch:  lodsw
        mov     cx, 22
.cell:  call    write
        inc     al
        loop    .cell
        cmp     si, instrument.end
        jb      patch
        mov     ebp, SCALED(8000)
        mov     ebx, 1

chord:  mov     cx, 9
.voice: next_random ebx
        mov     al, 0B0h - 1
        add     al, cl
        xor     ah, ah
        call    write                   ; key off
        sub     al, 10h
        mov     ah, bh
        call    write
        add     al, 10h
        mov     ah, 31h
        call    write                   ; key on
        loop    .voice
        mov     ax, 0FF02h              ; timer 1 ends after 80 microseconds
        call    write
        mov     ax, 2104h
        call    write
.wait:  in      al, dx
        test    al, al
        jns     .wait
        and     eax, 0E0h
        add     eax, ebp
        fold    eax
        mov     ax, 6004h
        call    write
        mov     ax, 8004h
        call    write
        dec     ebp
        jnz     chord
        jmp     finish

; Writes AH to register AL, and waits by reading the status port.
write:  push    ax
        push    cx
        mov     dx, ADLIB
        out     dx, al
        mov     cx, 6
.index: in      al, dx
        loop    .index
        inc     dx
        mov     al, ah
        out     dx, al
        dec     dx
        mov     cx, 35
.data:  in      al, dx
        loop    .data
        pop     cx
        pop     ax
        ret

; The first register of each operator setting, and its value.
instrument:
        db      20h, 21h, 40h, 10h, 60h, 0F2h, 80h, 54h
.end:
