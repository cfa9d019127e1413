; Files through FCBs. Their calls answer in AL, and keep AH and the carry flag.
%include "dos.inc"

%macro expect_fcb 3
        mov     dx, fcb
        mov     ah, %1
        stc
        int     21h
        expect_carry 1, %3
        expect  ax, %1 << 8 | %2, %3
%endmacro

        text    si, "  c:rec*.d?t rest"
        mov     di, fcb
        dos     2901h
        expect  al, 1, "parsing finds wildcards"
        expect_text fcb, "the parsed name", 3, "REC?????D?T"
        expect  byte [si], ' ', "parsing stops at the space"
        text    si, "records.dat"
        dos     2900h

        expect_fcb 0Fh, 0FFh, "open of a missing file"
        expect_fcb 16h, 0, "create"
        expect  word [fcb + 0Eh], 128, "the first record size"
        mov     word [fcb + 0Eh], 4
        mov     byte [fcb + 20h], 0
        text    dx, "AAAABBBBCC"
        dos     1A00h
        expect_fcb 15h, 0, "sequential write"
        expect  byte [fcb + 20h], 1, "it moves on"
        mov     dword [fcb + 21h], 1
        expect_fcb 22h, 0, "random write"
        mov     word [fcb + 0Eh], 1
        mov     dword [fcb + 21h], 8
        mov     cx, 6
        expect_fcb 28h, 0, "block write"
        expect  dword [fcb + 10h], 14, "the size"
        expect_fcb 10h, 0, "close"

        dos     1A00h, buffer
        expect_fcb 0Fh, 0, "open"
        mov     word [fcb + 0Eh], 4
        mov     byte [fcb + 20h], 2
        expect_fcb 14h, 0, "sequential read"
        expect_fcb 14h, 3, "a partial record"
        expect_text buffer, "it is padded", "BB", 0, 0
        expect_fcb 14h, 1, "the end"
        mov     dword [fcb + 21h], 1
        expect_fcb 21h, 0, "random read"
        expect  dword [fcb + 21h], 1, "it stays"
        mov     cx, 9
        expect_fcb 27h, 3, "block read"
        expect  cx, 3, "records read"
        expect_fcb 23h, 0, "size in records"
        expect  dword [fcb + 21h], 4, "it is rounded up"
        expect_fcb 10h, 0, "close"

        mov     di, fcb + 10h
        text    si, "*.old"
        dos     2900h
        expect_fcb 17h, 0, "rename"
        mov     di, fcb
        text    si, "r*.old"
        dos     2900h
        expect_fcb 11h, 0, "find first"
        expect_text buffer, "the entry found", 3, "RECORDS OLD"
        expect  dword [buffer + 1Dh], 14, "its size"
        expect_fcb 12h, 0FFh, "find next"
        expect_fcb 13h, 0, "delete"
        expect_fcb 11h, 0FFh, "it is gone"
        done

fcb:    times 40 db 0
