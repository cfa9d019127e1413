; How the 8254's counters count, and how they are read.

%include "../test.inc"
%include "../hardware.inc"

        cli
        outb    61h, 1

        outb    43h, 0B4h
        outb    42h, 0, 0
        delay   1000
        latch   2
        expect_range ax, 65536 - 1400, 65536 - 1150, "mode 2 takes a count of 0 as 65536"
        outb    43h, 0B6h
        outb    42h, 0, 0
        delay   1000
        latch   2
        expect_range ax, 65536 - 2800, 65536 - 2300, "mode 3 does too, and counts by two"
        expect_bits ax, 1, 0, "mode 3 shows even counts"

        outb    43h, 34h, 74h, 0B4h
        outb    40h, 0, 0
        outb    41h, 0, 0
        outb    42h, 0, 0
        mov     cx, 300
.spin:  in      al, 80h
        times   40 nop
        loop    .spin
        latch   0
        mov     bx, ax
        latch   1
        sub     ax, bx
        add     ax, 30
        expect_range ax, 0, 60, "counter 1 keeps pace with counter 0"
        latch   2
        sub     ax, bx
        add     ax, 30
        expect_range ax, 0, 60, "counter 2 keeps pace with counter 0"
        outb    43h, 54h
        outb    41h, 18

        outb    43h, 0B0h
        outb    42h, 0, 80h
        outb    43h, 80h
        delay   1000
        outb    43h, 80h
        inw_bytes       42h
        expect_range ax, 8000h - 20, 8000h, "a latch holds until it is read"
        inw_bytes       42h
        expect_range ax, 8000h - 1700, 8000h - 900, "then reads follow the count again"

        outb    43h, 0A0h
        outb    42h, 40h
        delay   100
        in      al, 42h
        expect  al, 3Fh, "the high byte alone"

        outb    43h, 0B5h
        outb    42h, 00h, 50h
        delay   1000
        latch   2
        expect_range ax, 3600h, 3850h, "BCD counts down from 5000"

        outb    43h, 0B4h
        outb    42h, 34h, 12h
        delay   30
        outb    43h, 0C8h
        in      al, 42h
        expect  al, 0B4h, "read-back gives the status first"
        inw_bytes       42h
        expect_range ax, 1234h - 100, 1234h, "and then the count"
        outb    43h, 0B0h, 0E8h
        in      al, 42h
        expect  al, 70h, "with no count yet, null count is set and mode 0 is low"

        outb    61h, 0
        outb    43h, 36h
        outb    40h, 0, 0
        done
