; Function 1Ch brings back registers, data area and colours.
%include "../test.inc"
%include "video.inc"

        video   0012h
        video   1010h, 3, 0203h, 0100h
        video   1C00h, 0, 7
        expect  al, 1Ch, "the function exists"
        expect_range bx, 13, 32, "the size in blocks"
        video   1C01h, buffer, 7
        video   0003h
        video   1C02h, buffer, 7
        video   0F00h
        expect  al, 12h, "the mode"
        get_register CRTC, 12h
        expect  al, 0DFh, "the display end"
        video   1015h, 3
        expect  cx, 0203h, "a colour"
        video   0003h
        done

buffer: times 32 * 64 db 0
