; The same planes, seen chained, unchained and as text.
%include "../test.inc"
%include "video.inc"

        video   0013h
        load    es, 0A000h
        mov     dword [es:8], 44332211h
        set_register SEQUENCER, 4, 06h
        set_register GRAPHICS, 4, 2
        expect  byte [es:8], 33h, "chain 4 puts byte 10 in plane 2 at address 8"
        expect  byte [es:9], 0, "chain 4 skips three addresses in four"
        set_register SEQUENCER, 2, 0010b
        mov     byte [es:12], 55h
        set_register SEQUENCER, 2, 0Fh
        set_register SEQUENCER, 4, 0Eh
        expect  dword [es:12], 5500h, "an unchained write shows when chained again"
        expect  dword [es:8], 44332211h, "other bytes survive"

        video   0093h
        expect  dword [es:8], 44332211h, "bit 7 of the mode keeps memory"
        video   0013h
        expect  dword [es:8], 0, "a mode set clears memory"

        video   0003h
        load    fs, 0B800h
        expect  word [fs:3998], 0720h, "text starts blank"
        mov     word [fs:0], 1E41h
        set_register SEQUENCER, 2, 4
        set_register SEQUENCER, 4, 7
        set_register GRAPHICS, 4, 2
        set_register GRAPHICS, 5, 0
        set_register GRAPHICS, 6, 4
        expect  byte [es:0DBh * 32], 0FFh, "the font is in plane 2"
        expect  byte [es:20h * 32 + 8], 0, "with 32 bytes a character"
        set_register SEQUENCER, 2, 3
        set_register SEQUENCER, 4, 3
        set_register GRAPHICS, 4, 0
        set_register GRAPHICS, 5, 10h
        set_register GRAPHICS, 6, 0Eh
        expect  word [fs:0], 1E41h, "text survives a visit to the font"

        get_register CRTC, 0
        expect  al, 5Fh, "horizontal total in mode 3"
        set_register CRTC, 0, 2Dh
        get_register CRTC, 0
        expect  al, 5Fh, "registers 0 to 7 are protected"
        video   0003h
        done
