; The latches, the four write modes and the two read modes, in mode 12h.
%include "../test.inc"
%include "video.inc"

; expect_planes OFFSET, VALUE, NAME: plane 0 is the low byte.
%macro expect_planes 3
        mov     si, %1
        call    read_planes
        expect  ebx, %2, %3
%endmacro

        video   0012h
        load    es, 0A000h

  %assign plane 0
  %rep 4
        set_register SEQUENCER, 2, 1 << plane
        mov     byte [es:0], (0F0CCAA81h >> 8 * plane) & 0FFh
    %assign plane plane + 1
  %endrep
        set_register SEQUENCER, 2, 0Fh
        expect_planes 0, 0F0CCAA81h, "the map mask picks planes"

        set_register GRAPHICS, 5, 1
        mov     al, [es:0]
        mov     byte [es:1], 0
        set_register GRAPHICS, 5, 0
        expect_planes 1, 0F0CCAA81h, "write mode 1 copies the latches"

        set_register GRAPHICS, 0, 0101b
        set_register GRAPHICS, 1, 0011b
        mov     byte [es:2], 3Ch
        set_register GRAPHICS, 1, 0
        expect_planes 2, 3C3C00FFh, "set/reset replaces the enabled planes"

        set_register GRAPHICS, 3, 3
        mov     byte [es:3], 0Fh
        expect_planes 3, 0E1E1E1E1h, "data rotates right"

        set_register GRAPHICS, 3, 08h
        mov     al, [es:0]
        mov     byte [es:4], 0Fh
        set_register GRAPHICS, 3, 10h
        mov     byte [es:5], 0Fh
        set_register GRAPHICS, 3, 18h
        mov     byte [es:6], 0Fh
        set_register GRAPHICS, 3, 0
        expect_planes 4, 000C0A01h, "AND with the latches"
        expect_planes 5, 0FFCFAF8Fh, "OR with the latches"
        expect_planes 6, 0FFC3A58Eh, "XOR with the latches"

        set_register GRAPHICS, 8, 0Fh
        set_register GRAPHICS, 5, 2
        mov     al, [es:0]
        mov     byte [es:7], 0110b
        set_register GRAPHICS, 5, 3
        mov     byte [es:8], 3Ch
        set_register GRAPHICS, 5, 0
        set_register GRAPHICS, 8, 0FFh
        expect_planes 7, 0F0CFAF80h, "write mode 2 under the bit mask"
        expect_planes 8, 0F0CCA28Dh, "write mode 3 masks set/reset with the data"

        mov     dword [es:16], 44332211h
        expect_planes 19, 44444444h, "a doubleword is four bytes"
        set_register GRAPHICS, 5, 1
        mov     ax, [es:16]
        mov     [es:20], ax
        set_register GRAPHICS, 5, 0
        expect_planes 20, 22222222h, "a word read leaves its second byte latched"

        set_register GRAPHICS, 5, 8
        set_register GRAPHICS, 2, 1010b
        mov     al, [es:0]
        expect  al, 20h, "read mode 1 finds a colour"
        set_register GRAPHICS, 7, 1000b
        mov     al, [es:0]
        expect  al, 0F0h, "read mode 1 ignores planes"

        video   0003h
        done

; Reads the planes at SI into EBX.
read_planes:
  %assign plane 0
  %rep 4
        set_register GRAPHICS, 4, plane
        mov     bl, [es:si]
        ror     ebx, 8
    %assign plane plane + 1
  %endrep
        ret
