; Long file names, and the aliases that the old calls see.
%include "dos.inc"

%macro create_long 1
        text    si, %1
        dos     716Ch, 10h, 0, 2
        expect  cx, 2, "created"
        mov     bx, ax
        dos     3E00h
%endmacro

%macro expect_spelling 4
        text    si, %2
        mov     di, buffer
        dos     7160h, 0, %1
        expect_text buffer, %4, %3, 0
%endmacro

        mov     di, buffer
        dos_path 71A0h, "C:\", 32
        expect_ok "the volume answers"
        expect_bits bx, 4000h, 4000h, "it has long names"
        clc
        dos     71FFh
        expect_error 7100h, "an unknown subfunction"

        dos_path 7139h, "Saved Games"
        dos_path 713Bh, "saved games"
        mov     si, buffer
        dos     7147h, 0
        expect_text buffer, "the current folder keeps its case", "Saved Games", 0
        dos     4700h, 0
        expect_text buffer, "its alias", "SAVEDG~1", 0

        create_long "P1FlatCannon.png"
        create_long "P1FlatCastle.png"
        create_long "ocp260pre6.zip"
        expect_spelling 1, "ocp260pre6.zip", "C:\SAVEDG~1\OCP260~1.ZIP", "digits stay in an alias"
        expect_spelling 2, "p1flat~2.png", "C:\Saved Games\P1FlatCastle.png", "the second alias"
        dos_path 7141h, "P1FLATCANNON.PNG"
        expect_spelling 2, "p1flat~2.png", "C:\Saved Games\P1FlatCastle.png", "an alias stays put"

        mov     si, 1
        mov     di, buffer
        dos_path 714Eh, "*castle*"
        mov     bx, ax
        expect_text buffer + 2Ch, "the long name found", "P1FlatCastle.png", 0
        expect_text buffer + 130h, "its alias", "P1FLAT~2.PNG", 0
        dos     714Fh
        expect_error 18, "no more"
        dos     71A1h
        expect_ok "the search is closed"

        make_file "P1FLAT~2.PNG", "new"
        text    di, "p1flatcastle.PNG"
        dos_path 7156h, "P1FlatCastle.png"
        mov     si, 1
        mov     di, buffer
        dos_path 714Eh, "p1*"
        mov     bx, ax
        expect_text buffer + 2Ch, "a rename may change only the case", "p1flatcastle.PNG", 0
        expect  dword [buffer + 20h], 3, "writing by alias reached the same file"
        dos     714Fh
        expect_error 18, "and made no second one"

        mov     di, buffer
        dos     71A7h, 0021h, 0, 1
        expect  dword [buffer + 4], 01A8E79Fh, "1980 as a Windows file time: high half"
        expect  dword [buffer], 0E1D58000h, "low half"
        done
