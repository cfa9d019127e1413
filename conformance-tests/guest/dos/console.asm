; Character and line input, with the echo caught in a file: it follows standard output.
%include "dos.inc"
        capture
        press   'x'
        dos     0100h
        expect  al, 'x', "AH=01h reads"
        press   'y', 3B00h
        dos     0800h
        expect  al, 'y', "AH=08h reads"
        dos     0700h
        expect  al, 0, "an extended key starts with 0"
        dos     0700h
        expect  al, 3Bh, "its scan code follows"
        dos     0600h, 0FFh
        expect_zero 1, "no key is left"
        end_capture
        expect  ax, 1, "only AH=01h echoes"
        expect  byte [buffer], 'x', "its echo is in the file"

        capture
        press   'a', 'b', 'c', 13
        dos     0A00h, line
        end_capture
        expect_text line, "a full buffer takes no more", 3, 2, "ab", 13, '#'
        expect_text buffer, "the extra key gives a beep and no echo", "ab", 7, 13

        capture
        press   'p', 8, 'q', 13
        dos     0A00h, line
        expect_text line, "backspace", 3, 1, "q", 13
        press   3D00h, 'r', 13
        dos     0A00h, line
        expect_text line, "F3 copies the last line", 3, 2, "qr", 13
        press   'z'
        dos     0B00h
        expect  al, 0FFh, "a key waits"
        dos     0C06h, 0FFh
        expect_zero 1, "AH=0Ch drops it"
        end_capture

        make_file "INPUT.TMP", "one", 13, 10, "2", 13, 10
        dos_path 3D00h, "INPUT.TMP"
        mov     bx, ax
        dos     4600h, 0, 0
        capture
        mov     byte [line], 4
        dos     0A00h, line
        expect_text line, "a line from a file", 4, 3, "one", 13
        dos     0A00h, line
        expect_text line, "the next line", 4, 1, "2", 13
        end_capture
        done

line:   db      3, 0, "######"
