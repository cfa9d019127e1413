; The MC146818's memory, formats, update cycle and periodic interrupt.

%include "../test.inc"
%include "../hardware.inc"

; REGISTER: reads AL.
%macro get 1
        outb    70h, %1
        in      al, 71h
%endmacro

; REGISTER, VALUE
%macro put 2
        outb    70h, %1
        outb    71h, %2
%endmacro

        get     0Dh
        expect  al, 80h, "the battery is good"
        get     16h
        expect  al, 640 >> 8, "the CMOS knows the base memory"

        hook    70h, periodic, old
        in      al, 0A1h
        and     al, 0FEh
        out     0A1h, al
        get     0Ch
        put     0Bh, 42h
        delay   100000
        expect_range word [count], 101, 106, "IRQ 8 comes 1024 times a second"
        mov     byte [acknowledge], 0
        delay   3000
        mov     word [count], 0
        delay   10000
        expect  word [count], 0, "but only while status C is read"
        put     0Bh, 02h
        get     0Ch
        unhook  70h, old

        put     0Bh, 82h
        put     04h, 15h
        put     02h, 00h
        put     00h, 30h
        put     0Bh, 02h
        call    wait_update
        get     00h
        expect  al, 31h, "an update adds a second"
        get     0Ch
        expect_bits al, 90h, 10h, "and sets its flag, with no interrupt"

        put     0Bh, 84h
        put     04h, 8Bh
        put     02h, 59
        put     00h, 59
        put     0Bh, 04h
        call    wait_update
        get     04h
        expect  al, 12, "in binary and 12 hours, 12 AM follows 11 PM"
        put     0Bh, 02h
        done

wait_update:
        get     0Ah
        test    al, 80h
        jz      wait_update
.busy:  get     0Ah
        test    al, 80h
        jnz     .busy
        ret

periodic:
        push    ax
        inc     word [cs:count]
        cmp     byte [cs:acknowledge], 0
        je      .end
        get     0Ch
        expect_bits al, 0C0h, 0C0h, "status C names the periodic interrupt"
.end:   outb    0A0h, 20h
        outb    20h, 20h
        pop     ax
        iret

old:    dd      0
count:  dw      0
acknowledge:    db      1
