; A loaded font, then CGA and EGA pixels. The scenario checks each picture.
%include "../test.inc"
%include "video.inc"

        video   0003h
        mov     bp, glyph
        video   1100h, 1000h, 1, 'A'
        video   0200h, 0, 0, 0101h
        video   0941h, 001Eh, 1
        await_key

        video   0004h
        load    es, 0B800h
        mov     byte [es:2000h + 81], 00011011b
        await_key

        video   0010h
        video   0C06h, 0, 639, 349
        await_key
        video   0003h
        ret

glyph:  db      80h
        times 14 db 0
        db      01h
