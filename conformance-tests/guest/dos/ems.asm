; Expanded memory: mapping, saving maps, moving regions and naming handles.
%include "dos.inc"

%macro ems 3
        mov     ax, %1
        int     67h
        expect  ah, %2, %3
%endmacro

%macro map 2
        mov     bx, %2
        ems     4400h + %1, 0, "map"
%endmacro

        dos     3567h
        text    si, "EMMXXXX0"
        expect_bytes es, 0Ah, si, 8, "the driver's name"
        dos_path 3D00h, "EMMXXXX0"
        mov     bx, ax
        dos     4407h
        expect  al, 0FFh, "its device is ready"
        ems     4600h, 0, "version"
        expect  al, 40h, "4.0"
        ems     4100h, 0, "frame"
        mov     fs, bx
        ems     4200h, 0, "count"
        mov     bp, bx
        mov     bx, 0
        ems     4300h, 89h, "no pages"
        mov     bx, 3
        ems     4300h, 0, "allocate"

        map     0, 0
        mov     word [fs:3FFEh], "ab"
        map     0, 1
        mov     word [fs:0], "cd"
        map     1, 0
        expect  word [fs:7FFEh], "ab", "a page keeps its content in another slot"
        mov     bx, 3
        ems     4400h, 8Ah, "no such logical page"
        mov     bx, 0
        ems     4404h, 8Bh, "no such physical page"

        ems     4700h, 0, "save the map"
        map     0, 2
        ems     4500h, 86h, "a handle with a saved map stays"
        ems     4800h, 0, "restore the map"
        expect  word [fs:0], "cd", "the page is back"
        push    cs
        pop     es
        mov     di, buffer
        ems     4E00h, 0, "get the map"
        map     0, 2
        mov     si, buffer
        ems     4E01h, 0, "set the map"
        expect  word [fs:0], "cd", "the page is back again"

        mov     [move.handle], dx
        mov     [move.segment], cs
        mov     si, move
        ems     5700h, 0, "move"
        expect_text buffer, "a region may span pages", "abcd"

        text    si, "SCRATCH1"
        ems     5301h, 0, "name the handle"
        mov     cx, dx
        mov     dx, 0
        ems     5401h, 0, "find it by name"
        expect  dx, cx, "the same handle"
        mov     bx, 5
        ems     5100h, 0, "reallocate"
        ems     4C00h, 0, "count its pages"
        expect  bx, 5, "five"
        map     0, 4
        map     1, 4
        mov     byte [fs:10h], 12h
        mov     byte [fs:4011h], 34h
        map     0, 0
        map     1, 1
        map     2, 4
        expect  word [fs:8010h], 3412h, "a page in two places keeps what was written through each"
        ems     4500h, 0, "release"
        ems     4500h, 83h, "released twice"
        ems     4200h, 0, "count"
        expect  bx, bp, "all is free again"
        done

move:   dd      4
        db      1
.handle: dw     0, 3FFEh, 0
        db      0
        dw      0, buffer
.segment: dw    0
