; Commands to the 8042 and the keyboard, and the three ways to switch A20.

%include "../test.inc"
%include "../hardware.inc"

        cli
        outb    60h, 0EEh
        call    receive
        expect  al, 0EEh, "echo"
        outb    60h, 0EDh
        call    receive
        expect  al, 0FAh, "the keyboard acknowledges a command"
        outb    60h, 0
        call    receive
        expect  al, 0FAh, "and its parameter"
        in      al, 64h
        expect_bits al, 3, 0, "both buffers are then empty"
        outb    64h, 20h
        call    receive
        expect_bits al, 51h, 41h, "the command byte has translation and IRQ 1 on"

        outb    64h, 0D1h
        outb    60h, 0DDh
        call    wraps
        expect_zero 1, "the output port turns A20 off"
        outb    92h, 2
        call    wraps
        expect_zero 0, "port 92h turns it on"
        outb    64h, 0D0h
        call    receive
        expect_bits al, 2, 2, "and the output port shows that"
        mov     ax, 2400h
        int     15h
        call    wraps
        expect_zero 1, "INT 15h turns it off"
        mov     ax, 2401h
        int     15h
        done

receive:
        in      al, 64h
        test    al, 1
        jz      receive
        in      al, 60h
        ret

; ZF is set if addresses wrap at 1 MB.
wraps:  push    0FFFFh
        pop     es
        mov     al, [es:510h]
        not     byte [fs:500h]
        xor     al, [es:510h]
        not     byte [fs:500h]
        cmp     al, 0FFh
        ret
