; Piped input is keys to the character calls, with LF or CR LF as Enter, and bytes to handle reads.
%include "dos.inc"
        dos     4400h, 0, 0, 0
        expect_bits dx, 80h, 0, "it passes for a file"
        dos     0C08h
        expect  al, 'a', "dropping type-ahead keeps it"
        dos     0800h
        expect  al, 13, "LF is Enter"
        mov     ah, 0
        int     16h
        expect  ax, 1C0Dh, "CR LF is one Enter, to the BIOS too"
        dos     3F00h, buffer, 2, 0
        dos     4201h, -1, -1
        dos     3F00h, buffer + 1, 3, 0
        expect_text buffer, "a handle read changes nothing, and can seek back", "b", 10, "c", 13
        done
