; INT 2Eh runs a command line. It may change every register, SS and SP among them.

%include "dos.inc"

        mov     sp, 4000h
        mov     bx, 400h
        dos     4A00h
        mov     si, line
        int     2Eh
        mov     bx, cs
        mov     ss, bx
        mov     sp, 4000h
        mov     ds, bx
        mov     es, bx
        expect  ax, 0, "the line is accepted"
        load_file "MADE.TXT"
        expect_text buffer, "the command ran, with its redirection", "made", 13, 10
        dos_path 4100h, "MADE.TXT"
        done

line:   db      .end - line - 1, "ECHO made>MADE.TXT"
.end:   db      13
