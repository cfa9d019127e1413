; The output and the gate of counter 2 in each mode, seen through port 61h.

%include "../test.inc"
%include "../hardware.inc"

; CONTROL: a count that lasts 4 ms.
%macro start 1
        outb    43h, %1
        outb    42h, 4773 & 0FFh, 4773 >> 8
%endmacro

; LEVEL, NAME
%macro expect_out 2
        in      al, 61h
        expect_bits al, 20h, %1 << 5, %2
%endmacro

        cli
        outb    61h, 1
        start   0B0h
        delay   3000
        expect_out 0, "mode 0 is low while it counts"
        outb    61h, 0
        delay   3000
        expect_out 0, "a low gate pauses mode 0"
        outb    61h, 1
        delay   1500
        expect_out 1, "mode 0 goes high at the end"
        latch   2
        expect_range ax, 0F000h, 0FFFFh, "and the count wraps"

        outb    61h, 0
        start   0B2h
        delay   100
        expect_out 1, "mode 1 waits for the gate"
        outb    61h, 1
        delay   3000
        expect_out 0, "the gate starts the pulse"
        outb    61h, 0, 1
        delay   3000
        expect_out 0, "another edge starts it again"
        delay   1500
        expect_out 1, "the pulse ends"

        start   0B6h
        delay   1000
        expect_out 1, "mode 3 is high in its first half"
        delay   2000
        expect_out 0, "and low in its second"
        outb    61h, 0
        expect_out 1, "a low gate sets mode 3 high"
        outb    61h, 1

        start   0B4h
        delay   1000
        outb    42h, 0, 80h
        delay   1000
        latch   2
        expect_range ax, 2000, 2400, "mode 2 finishes its cycle before it takes a new count"
        delay   2500
        latch   2
        expect_range ax, 8000h - 1200, 8000h - 500, "and takes it then"

        start   0B8h
        delay   5000
        expect_out 1, "mode 4 is high after its strobe"
        latch   2
        expect_range ax, 0F000h, 0FFFFh, "mode 4 does not reload"

        start   0BAh
        delay   2000
        outb    61h, 0, 1
        delay   1000
        latch   2
        expect_range ax, 3350, 3600, "mode 5 counts from the gate's edge"

        start   0B4h
        mov     cx, 100
.next:  in      al, 61h
        mov     ah, al
.same:  in      al, 61h
        xor     al, ah
        test    al, 10h
        jz      .same
        loop    .next
        latch   2
        expect_range ax, 4773 - 1830, 4773 - 1770, "the refresh bit changes every 18 ticks"

        outb    61h, 0
        done
