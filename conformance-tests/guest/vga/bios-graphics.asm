; INT 10h's pixels, characters and scrolling in each graphics mode.
%include "../test.inc"
%include "video.inc"

        load    gs, 40h
        mov     si, modes
next:   lodsw
        mov     [white], ah
        mov     ah, 0
        int     10h
        expect  word [gs:60h], 0, "graphics modes have no cursor shape"

        video   0C01h, 0, 317, 199
        video   0D00h
        expect  al, 1, "a pixel reads back"
        video   0D00h, 0, 316, 199
        expect  al, 0, "its neighbour is black"

        video   0200h, 0, 0, 0102h
        mov     bl, [white]
        video   0951h, bx, 1
        video   0601h, 0, 0, 0527h
        video   0200h, 0, 0, 0002h
        video   0800h
        expect  al, 'Q', "a character reads back after scrolling"
        cmp     si, modes_end
        jb      next

        video   0004h
        load    es, 0B800h
        video   0C02h, 0, 5, 3
        expect  byte [es:2000h + 81], 20h, "the odd lines of mode 4"
        video   0C83h
        expect  byte [es:2000h + 81], 10h, "bit 7 is exclusive or"
        video   0B00h, 0100h
        video   1007h, 1
        expect  bh, 12h, "CGA palette 0 starts with bright green"

        video   000Dh
        load    es, 0A000h
        video   0C01h, 0100h, 9, 1
        expect  byte [es:2000h + 41], 40h, "page 1 of mode 0Dh"

        video   0013h
        video   0EDBh, 0C8h
        expect  byte [es:7 * 320 + 7], 0C8h, "bit 7 is colour in mode 13h"
        expect  byte [es:8 * 320], 0, "characters are eight lines high"

        video   0003h
        done

; Each mode, and its brightest colour.
modes:  db      4, 3, 6, 1, 0Dh, 15, 0Eh, 15, 10h, 15, 11h, 1, 12h, 15, 13h, 15
modes_end:
white:  db      0
