; The address, count and page registers of both 8237s.

%include "../test.inc"
%include "../hardware.inc"

        outb    0Ah, 7
        outb    0Ch, 0
        outb    06h, 34h, 12h
        outb    07h, 78h, 56h
        inw_bytes       06h
        expect  ax, 1234h, "channel 3's address"
        in      al, 07h
        outb    0Ch, 0
        inw_bytes       07h
        expect  ax, 5678h, "its count, after the flip-flop is cleared"
        outb    82h, 0Bh
        in      al, 82h
        expect  al, 0Bh, "its page"

        outb    0D4h, 6
        outb    0D8h, 0
        outb    0C8h, 0CDh, 0ABh
        in      al, 06h
        inw_bytes       0C8h
        expect  ax, 0ABCDh, "the second controller has its own flip-flop"
        done
