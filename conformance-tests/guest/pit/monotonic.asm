; With counter 0 in mode 2, the BIOS ticks and the count make a clock that never goes back.

%include "../test.inc"
%include "../hardware.inc"

        call    wait_tick
        cli
        outb    43h, 34h
        outb    40h, 0, 0
        sti
        call    read_time
        mov     esi, eax
        lea     edi, [eax + 4 * 65536]
.next:  call    read_time
        cmp     eax, esi
        jb      .back
        mov     esi, eax
        cmp     eax, edi
        jb      .next
.back: expect_carry 0, "time only goes forward"
        outb    43h, 36h
        outb    40h, 0, 0
        done

; EAX = ticks of the timer's clock, from the first BIOS tick seen.
read_time:
        mov     bx, [fs:BIOS_TICKS]
        latch   0
        cmp     bx, [fs:BIOS_TICKS]
        jne     read_time
        cmp     byte [started], 0
        jne     .known
        inc     byte [started]
        mov     [first], bx
.known: sub     bx, [first]
        neg     ax
        push    bx
        push    ax
        pop     eax
        ret

first:  dw      0
started:        db      0
