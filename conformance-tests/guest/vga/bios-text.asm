; INT 10h in text modes.
%include "../test.inc"
%include "video.inc"

%define cell(row, column) word [fs:2 * (80 * row + column)]

        load    fs, 0B800h
        load    gs, 40h
        video   0003h
        video   0F00h
        expect  ax, 5003h, "80 columns of mode 3"
        video   0300h, 0
        expect  cx, 0607h, "the cursor's shape"

        video   0200h, 0, 0, 014Fh
        video   0941h, 001Eh, 2
        expect  cell(2, 0), 1E41h, "function 09h runs on to the next row"
        video   0E42h
        video   0E43h
        expect  cell(2, 0), 1E43h, "the teletype wraps and keeps attributes"
        get_register CRTC, 0Fh
        expect  al, 161, "the CRTC's cursor follows"

        video   0601h, 4F00h, 0100h, 0201h
        expect  cell(1, 0), 1E43h, "scrolling up"
        expect  cell(2, 1), 4F20h, "the new row"
        expect  cell(1, 79), 1E42h, "outside the window"
        video   0701h, 2000h, 0100h, 0FFFFh
        expect  cell(2, 79), 1E42h, "scrolling down, in a window past the screen"

        mov     bp, string
        video   1303h, 0, 2, 0505h
        expect  cell(5, 6), 0269h, "a string with attributes"
        video   0300h, 0
        expect  dx, 0507h, "the string moves the cursor"

        video   0501h
        video   0958h, 0107h, 1
        expect  word [fs:1000h], 0758h, "page 1"
        get_register CRTC, 0Ch
        expect  al, 08h, "the CRTC shows page 1"

        video   0003h
        mov     word [gs:4Ah], 40
        mov     byte [gs:84h], 1
        video   0200h, 0, 0, 0127h
        video   0E5Ah
        expect  word [fs:2 * 39], 075Ah, "wrapping and scrolling go by the data area"
        video   0300h, 0
        expect  dx, 0100h, "and so does the cursor"
        mov     word [fs:2 * 80], 1234h
        video   0600h, 7000h, 0, 0FFFFh
        expect  word [fs:2 * 79], 7020h, "clearing goes by the data area"
        expect  word [fs:2 * 80], 1234h, "and stops at its end"

        video   0003h
        video   1112h, 0
        video   1130h, 0300h
        expect  dl, 49, "50 rows with the 8x8 font"
        expect  cx, 8, "its height"
        load    fs, 0F000h
        mov     eax, [es:bp + 8 * 'A']
        expect  dword [fs:0FA6Eh + 8 * 'A'], eax, "the same font is at F000:FA6E"

        video   1A00h
        expect  al, 1Ah, "function 1Ah exists"
        expect  bl, 8, "a VGA with a colour monitor"
        video   1200h, 10h
        expect  bx, 3, "colour, and 256K"
        load    es, cs
        mov     di, state
        video   1B00h, 0
        expect  al, 1Bh, "function 1Bh exists"
        expect  byte [state + 22h], 50, "it gives the rows"

        video   0003h
        done

string: db      'H', 1, 'i', 2
state:  times 64 db 0
