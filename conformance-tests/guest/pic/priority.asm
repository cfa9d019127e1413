; A handler that enables interrupts is interrupted only by higher levels, until its EOI.

%include "../test.inc"
%include "../hardware.inc"

        hook    09h, keyboard, old
        call    send_byte
        delay   5000
        call    wait_tick
        unhook  09h, old
        expect  byte [entries], 2, "the held request comes after the EOI"
        done

; Has the keyboard answer an echo command.
send_byte:
        outb    60h, 0EEh
        ret

keyboard:
        pusha
        in      al, 60h
        inc     byte [entries]
        cmp     byte [entries], 1
        jne     .end
        sti
        call    send_byte
        mov     bx, [fs:BIOS_TICKS]
        delay   120000
        mov     ax, [fs:BIOS_TICKS]
        sub     ax, bx
        expect_range ax, 2, 3, "IRQ 0 interrupts the handler of IRQ 1"
        expect  byte [entries], 1, "IRQ 1 does not interrupt itself"
        cli
.end:   outb    20h, 20h
        popa
        iret

old:    dd      0
entries:        db      0
