; The date, the time, and the country's conventions.
%include "dos.inc"
        dos     2B00h, 021Dh, 1995
        expect  al, 0FFh, "1995 is no leap year"
        dos     2B00h, 021Dh, 1996
        expect  al, 0, "1996 is one"
        dos     2D00h, 0, 1800h
        expect  al, 0FFh, "there is no hour 24"
        dos     2D00h, 3B50h, 173Bh
        dos     2C00h
        expect  cx, 173Bh, "the hour and minute that were set"
        expect  dh, 59, "the second"
        dos     2A00h
        expect  al, 4, "29 February 1996 was a Thursday"
        cli                             ; DOS lets the timer in all the same
.wait:  dos     2C00h
        cmp     ch, 23
        je      .wait
        sti
        dos     2A00h
        expect  dx, 0301h, "the date moves on at midnight"
        make_file "DATED.TMP", "x"
        dos     1A00h, buffer
        dos_path 4E00h, "DATED.TMP"
        expect  word [buffer + 18h], 16 << 9 | 3 << 5 | 1, "a new file has the guest's date"

        dos     3800h, buffer
        expect  bx, 1, "the country"
        expect_text buffer + 7, "its separators", ",", 0, ".", 0, "-", 0, ":", 0
        mov     al, 81h
        call    far [buffer + 12h]
        expect  al, 9Ah, "the case map"
        dos     6520h, 'q'
        expect  dl, 'Q', "a capital"
        mov     di, buffer
        dos     6502h, -1, 5, -1
        les     di, [buffer + 1]
        expect  word [es:di], 128, "the size of the table of capitals"
        expect  byte [es:di + 2 + 4], 8Eh, "one of them"
        dos     6601h
        expect  bx, 437, "the code page"
        done
