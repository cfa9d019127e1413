; Escape sequences written to the console.
%include "../test.inc"
%include "video.inc"

%define cell(row, column) word [fs:2 * (80 * row + column)]

        video   0003h
        load    fs, 0B800h
        mov     ax, 3D01h
        mov     dx, console
        int     21h
        mov     bx, ax
        mov     ah, 40h
        mov     cx, text_end - text
        mov     dx, text
        int     21h

        expect  cell(0, 0), 0720h, "ESC[2J clears"
        expect  cell(4, 9), 1C41h, "position, bright red on blue"
        expect  cell(2, 13), 0742h, "up, forward and normal"
        expect  cell(4, 10), 7043h, "restored position, reversed"
        expect  cell(6, 0), 0778h, "before the erased part"
        expect  cell(6, 1), 0720h, "ESC[K erases"
        expect  cell(7, 8), 0754h, "a tab"
        done

console: db     "CON", 0
text:   db      `old\e[2J\e[5;10H\e[1;31;44mA\e[s\e[2A\e[3C\e[0mB\e[u\e[7mC\e[0m`
        db      `\e[7;1Hxyz\e[2D\e[K\r\n\tT`
text_end:
