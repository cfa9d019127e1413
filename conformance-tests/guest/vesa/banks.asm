; Banks, line length, display start and the palette in mode 101h.
%include "../test.inc"
%include "../vga/video.inc"

        mov     di, info
        video   4F01h, 0, 101h
        video   4F02h, 101h
        expect  ax, 004Fh, "the mode is set"
        video   4F03h
        expect  bx, 101h, "and is current"

        load    fs, 0A000h
        mov     byte [fs:5], 11h
        video   4F05h, 0, 0, 2
        expect  byte [fs:5], 0, "bank 2 is other memory"
        mov     byte [fs:128], 22h
        video   4F05h, 0100h, 0, 0
        expect  dx, 2, "the bank reads back"
        xor     bx, bx
        xor     dx, dx
        call    far [info + 0Ch]
        expect  byte [fs:5], 11h, "the window function goes back to bank 0"

        video   4F06h, 0, 1024
        expect  bx, 1024, "a longer line"
        video   4F07h, 80h, 16, 480
        expect  ax, 004Fh, "a page flip in retrace"
        video   4F07h, 1, 0, 0
        expect  cx, 16, "the first pixel"
        expect  dx, 480, "the first line"

        mov     di, color
        video   4F09h, 0, 1, 200
        video   1015h, 200
        expect  dh, 3, "function 09h takes red third"
        expect  cx, 0201h, "after blue and green"

        video   4F0Ah, 0
        expect  ax, 004Fh, "there is a protected-mode interface"
        expect_range word [es:di], 8, cx, "with its code in the table"

        video   4F02h, 3
        video   0F00h
        expect  al, 3, "function 02h sets IBM's modes too"
        done

color:  db      1, 2, 3, 0
info:   times 256 db 0
