; A pixel in each depth, a flipped page and the 8-bit DAC. The scenario checks them.
%include "../test.inc"
%include "../vga/video.inc"

; show MODE, BYTES_PER_PIXEL, VALUE: at (BYTES_PER_PIXEL, 0).
%macro show 3
        video   4F02h, %1
        mov     dword [es:%2 * %2], %3
        await_key
%endmacro

        load    es, 0A000h
        show    110h, 2, 7C10h
        show    111h, 2, 07E0h
        show    121h, 3, 123456h
        show    112h, 4, 0FF654321h

        video   4F02h, 102h
        video   0C0Ch, 0, 799, 599
        await_key

        video   4F02h, 107h
        video   4F08h, 0800h
        expect  bh, 8, "the DAC widens"
        put_port 3C8h, 1
        put_port 3C9h, 0F1h, 82h, 13h
        video   4F05h, 0, 0, 20         ; 1280 * 1024 bytes
        mov     byte [es:1280 + 7], 1
        video   4F07h, 0, 0, 1024
        await_key
        video   0003h
        done
