; Mode X with a start address, panning and a split screen. The scenario checks the picture.
%include "../test.inc"
%include "video.inc"

        video   0013h
        set_register SEQUENCER, 4, 06h
        set_register CRTC, 14h, 0
        set_register CRTC, 17h, 0E3h
        set_register CRTC, 13h, 64      ; lines of 128 bytes
        load    es, 0A000h
        set_register SEQUENCER, 2, 0100b
        mov     byte [es:0], 2                  ; green at (2, 0) of the lower part
        mov     byte [es:8000h + 10 * 128 + 5], 4 ; red at (22, 10) of the upper part

        set_register CRTC, 0Ch, 80h
        set_register CRTC, 0Dh, 1       ; four pixels
        set_attribute 13h, 2            ; and one more
        set_attribute 10h, 61h          ; but not below the split
        set_register CRTC, 18h, 299 & 0FFh
        set_register CRTC, 09h, 01h
        await_key
        video   0003h
        ret
