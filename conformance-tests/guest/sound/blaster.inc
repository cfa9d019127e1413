; Driving a Sound Blaster 16 at A220 I7 D1 H5. Include it after hardware.inc.

; BYTE...: sends a command.
%macro dsp 1-*
  %rep %0
        mov     al, %1
        call    dsp_write
    %rotate 1
  %endrep
%endmacro

; MODE, BYTES: programs channel 1 with the buffer.
%macro dma8 2
        outb    0Ah, 5
        outb    0Bh, %1 | 1
        outb    0Ch, 0
        outb    02h, 0, 0
        outb    83h, [buffer_page]
        outb    03h, (%2 - 1) & 0FFh, (%2 - 1) >> 8
        outb    0Ah, 1
%endmacro

; REGISTER: reads AL from the mixer.
%macro mixer_read 1
        outb    224h, %1
        inb     225h
%endmacro

        jmp     blaster_start

dsp_write:
        push    ax
.busy:  inb     22Ch
        test    al, 80h
        jnz     .busy
        pop     ax
        outb    22Ch, al
        ret

dsp_read:
        inb     22Eh
        test    al, 80h
        jz      dsp_read
        inb     22Ah
        ret

; Returns the DSP's answer in AL.
dsp_reset:
        outb    226h, 1
        delay   10
        outb    226h, 0
        jmp     dsp_read

; Notes the time and the cause, and acknowledges.
blaster_irq:
        push    ax
        latch   2
        mov     [cs:irq_time], ax
        inc     word [cs:irq_count]
        mixer_read 82h
        and     al, 3
        mov     [cs:irq_cause], al
        inb     22Eh
        inb     22Fh
        outb    20h, 20h
        pop     ax
        iret

; Waits for the next interrupt, and returns in AX the timer's ticks since start_clock.
wait_irq:
        mov     ax, [irq_count]
.wait:  hlt
        cmp     ax, [irq_count]
        je      .wait
        mov     ax, [irq_time]
        neg     ax
        ret

start_clock:
        outb    61h, 1
        outb    43h, 0B4h
        outb    42h, 0, 0
        ret

blaster_done:
        call    dsp_reset
        outb    21h, [old_mask]
        unhook  0Fh, old_irq
        done

old_irq:     dd 0
irq_time:    dw 0
irq_count:   dw 0
irq_cause:   db 0
old_mask:    db 0
buffer_page: db 0

; The buffer starts at GS:0, on a 128 KB boundary above the program.
blaster_start:
        mov     ax, cs
        add     ax, 3000h
        and     ax, 0E000h
        mov     gs, ax
        shr     ax, 12
        mov     [buffer_page], al
        hook    0Fh, blaster_irq, old_irq
        in      al, 21h
        mov     [old_mask], al
        and     al, 7Fh
        out     21h, al
        call    dsp_reset
        expect  al, 0AAh, "the DSP answers a reset"
