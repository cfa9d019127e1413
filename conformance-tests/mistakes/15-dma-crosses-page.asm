;> {unmask}: the buffer of DMA channel 1, 4096 bytes at 2F800h, crosses the 64 KB page boundary at 30000h

        org     100h
%ifdef FIXED
ADDRESS equ     0F000h
%else
ADDRESS equ     0F800h
%endif
%macro send 2
        mov     al, %2
        out     %1, al
%endmacro
        send    0Ah, 5
        send    0Ch, 0
        send    0Bh, 49h
        send    02h, ADDRESS & 0FFh
        send    02h, ADDRESS >> 8
        send    83h, 2
        send    03h, 0FFh
        send    03h, 0Fh
        send    0Ah, 1 ; {unmask}
        mov     ax, 4C00h
        int     21h
