; The driver's own pointer in text and graphics.
%include "../test.inc"
%include "mouse.inc"

        video   0003h
        load    fs, 0B800h
        mouse   0
        mouse   4, 0, 8, 8
        mouse   2
        mouse   1
        expect  word [fs:162], 0720h, "each hide needs a show"
        mouse   1
        expect  word [fs:162], 7020h, "the text pointer inverts a cell"
        mouse   2
        expect  word [fs:162], 0720h, "and puts it back"

        video   0013h
        load    fs, 0A000h
        mov     dword [fs:51 * 320 + 50], 05050505h
        mouse   4, 0, 100, 50
        mouse   1
        expect  dword [fs:51 * 320 + 50], 05000F00h, "the arrow's second row"
        mouse   9, 2, 1, masks
        expect  dword [fs:51 * 320 + 50], 05050505h, "a new shape leaves no trace"
        expect  byte [fs:49 * 320 + 48], 0Fh, "and starts before its hot spot"
        mouse   2

        video   0012h
        set_register GRAPHICS, 8, 55h
        mouse   4, 0, 16, 10
        mouse   1
        expect  byte [fs:12 * 80 + 2], 60h, "the arrow's third row in a plane"
        get_register GRAPHICS, 8
        expect  al, 55h, "the program's registers are kept"

        mouse   0
        video   0003h
        done

masks:  times 16 dw 0FFFFh
        dw      8000h
        times 15 dw 0
