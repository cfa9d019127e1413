; INT 16h and the ring in the BIOS data area.

%include "../test.inc"
%include "../hardware.inc"

        mov     ah, 01h
        int     16h
        expect_zero 1, "the buffer starts empty"
        mov     cx, 1E61h
.fill:  mov     ah, 05h
        int     16h
        inc     cx
        test    al, al
        jz      .fill
        expect  cx, 1E61h + 16, "it holds 15 keys"
        mov     ah, 01h
        int     16h
        expect_zero 0, "AH=01h finds a key"
        expect  ax, 1E61h, "and shows it"
        mov     bx, [fs:41Ah]
        expect  word [fs:400h + bx], 1E61h, "the head points at it"
        mov     ah, 00h
        int     16h
        expect  ax, 1E61h, "AH=00h takes the same key"
        push    word [fs:41Ch]
        pop     word [fs:41Ah]
        mov     ah, 11h
        int     16h
        expect_zero 1, "a program can empty the ring itself"
        mov     byte [fs:417h], 20h
        mov     ah, 02h
        int     16h
        expect  al, 20h, "AH=02h gives the data area's flags"
        mov     byte [fs:417h], 0
        done
