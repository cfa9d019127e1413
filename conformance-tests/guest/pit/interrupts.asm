; IRQ 0 follows counter 0, and the BIOS passes each tick to INT 1Ch.

%define DELAY_COUNTER 2
%include "../test.inc"
%include "../hardware.inc"

        call    wait_tick
        hook    1Ch, user_tick, old
        mov     bx, [fs:BIOS_TICKS]
        outb    43h, 34h
        outb    40h, 1193 & 0FFh, 1193 >> 8
        delay   50000
        cli
        expect_range word [count], 49, 52, "a count of 1193 gives 1000 interrupts a second"
        add     bx, [count]
        expect  word [fs:BIOS_TICKS], bx, "the BIOS counts each"

        outb    43h, 30h
        sti
        nop
        mov     word [count], 0
        outb    40h, 0, 4
        delay   120000
        expect  word [count], 1, "mode 0 interrupts once"

        outb    43h, 36h
        outb    40h, 0, 0
        unhook  1Ch, old
        done

user_tick:
        inc     word [cs:count]
        iret

old:    dd      0
count:  dw      0
