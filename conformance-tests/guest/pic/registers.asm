; The 8259's request, in-service and mask registers, polling and initialization.

%include "../test.inc"
%include "../hardware.inc"

        cli
        in      al, 21h
        mov     [mask], al
        outb    21h, 0FFh
        in      al, 21h
        expect  al, 0FFh, "the mask reads back"
        sti
        mov     bx, [fs:BIOS_TICKS]
        outb    20h, 0Ah
.raised:
        in      al, 20h
        test    al, 1
        jz      .raised
        expect  word [fs:BIOS_TICKS], bx, "a masked request waits"
        outb    21h, [mask]
        nop
        inc     bx
        expect  word [fs:BIOS_TICKS], bx, "unmasking delivers it"

        hook    08h, in_service, old
        hlt
        unhook  08h, old

        cli
        outb    20h, 11h
        outb    21h, 50h, 4, 1
        in      al, 21h
        expect  al, 0, "initialization clears the mask"
        outb    21h, 0FEh
        hook    50h, moved, old
        sti
        hlt
        cli
        expect  byte [moved_count], 1, "ICW2 moves the vectors"

        outb    20h, 11h
        outb    21h, 50h, 4, 3, 0FEh
        hook    50h, automatic, unused
        sti
        hlt
        cli
        unhook  50h, old

        outb    20h, 11h
        outb    21h, 8, 4, 1, [mask]
.poll:  outb    20h, 0Ch
        in      al, 20h
        test    al, 80h
        jz      .poll
        expect_bits al, 7, 0, "a poll names the level"
        call    read_isr
        expect  al, 1, "a poll puts it in service"
        outb    20h, 20h
        done

read_isr:
        outb    20h, 0Bh
        in      al, 20h
        ret

in_service:
        push    ax
        call    read_isr
        expect  al, 1, "IRQ 0 is in service"
        outb    20h, 61h
        call    read_isr
        expect  al, 1, "a specific EOI for another level leaves it"
        outb    20h, 20h, 20h
        call    read_isr
        expect  al, 0, "EOI ends it, and a second is harmless"
        pop     ax
        iret

moved:  inc     byte [cs:moved_count]
        outb    20h, 20h
        iret

automatic:
        call    read_isr
        expect  al, 0, "automatic EOI leaves nothing in service"
        iret

old:    dd      0
unused: dd      0
mask:   db      0
moved_count:    db      0
