; The DAC's ports, its BIOS functions and the default colours.
%include "../test.inc"
%include "video.inc"

; expect_color INDEX, 0xRRGGBB, NAME
%macro expect_color 3
        put_port 3C7h, %1
        call    read_color
        expect  ebx, %2, %3
%endmacro

        video   0013h
        expect_color 6, 2A1500h, "brown"
        expect_color 30, 383838h, "a grey"
        expect_color 32, 00003Fh, "the first hue"
        expect_color 41, 3F1000h, "orange"
        expect_color 247, 0B0C10h, "the last hue"
        expect_color 248, 0, "black at the end"

        put_port 3C8h, 1
        put_port 3C9h, 3Fh
        expect_color 1, 00002Ah, "red alone does not change an entry"

        put_port 3C8h, 255
        put_port 3C9h, 1, 2, 0C3h, 4, 5, 6
        mov     dx, 3C8h
        in      al, dx
        expect  al, 1, "the write index wraps"
        expect_color 255, 010203h, "components have six bits"
        call    read_color
        expect  ebx, 040506h, "the read index wraps"

        video   1010h, 7, 0203h, 0100h
        expect_color 7, 010203h, "function 1010h"
        video   1012h, 8, 2, table
        video   1015h, 9
        expect  dh, 13, "function 1015h: red"
        expect  cx, 0E0Fh, "function 1015h: green and blue"
        video   1017h, 8, 2, copy
        expect_bytes cs, copy, table, 6, "functions 1012h and 1017h"
        video   101Bh, 2, 1
        expect_color 2, 191919h, "green sums to 59% grey"

        video   0003h
        expect_color 14h, 2A1500h, "the EGA's brown"
        video   1007h, 6
        expect  bh, 14h, "palette register 6"
        video   1000h, 2106h
        video   1007h, 6
        expect  bh, 21h, "function 1000h"
        video   0003h
        done

read_color:
        mov     dx, 3C9h
        xor     ebx, ebx
  %rep 3
        shl     ebx, 8
        in      al, dx
        mov     bl, al
  %endrep
        ret

table:  db      10, 11, 12, 13, 14, 15
copy:   times 6 db 0
