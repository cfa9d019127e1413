; Make and break codes and typematic repeat, seen by a handler that chains to the BIOS.

%include "../test.inc"
%include "../hardware.inc"

        hook    09h, keyboard, old
.wait:  hlt
        mov     bx, [count]
        cmp     byte [codes + bx - 1], 0B0h
        jne     .wait
        unhook  09h, old

        expect_bytes ds, codes, wanted, 7, "A, then the grey Up, then B"
        ; B is held for a second: the first make, then 10.9 a second from 500 ms on.
        expect  bx, 6 + 1 + 6 + 1, "typematic repeat"
        mov     ax, [fs:41Ch]
        sub     ax, [fs:41Ah]
        expect  ax, 2 * (2 + 7), "the BIOS stores each make code once"
        done

keyboard:
        push    ax
        push    bx
        in      al, 60h
        mov     bx, [cs:count]
        mov     [cs:codes + bx], al
        inc     word [cs:count]
        in      al, 60h
        expect  al, byte [cs:codes + bx], "port 60h repeats the byte"
        pop     bx
        pop     ax
        pushf
        call    far [cs:old]
        ; With no new byte, the BIOS must store nothing this time.
        jmp     far [cs:old]

old:    dd      0
wanted: db      1Eh, 9Eh, 0E0h, 48h, 0E0h, 0C8h, 30h
count:  dw      0
        db      0
codes:  times   64 db 0
