; Interrupt and trap gates, error codes, and faults during delivery.
%include "kernel.inc"

SPARE_GATE equ idt + 8 * SPARE_VECTOR
SPARE_CODE equ 8 * SPARE_VECTOR | 2
IF_FLAG equ 200h

        in      al, 21h
        push    eax
        mov     al, 0FFh
        out     21h, al

        faults  GP, 8 * VECTORS | 2, "a vector past the IDT's limit", int VECTORS
        faults  GP, SPARE_CODE, "an entry that is no gate", int SPARE_VECTOR
        gate    SPARE_GATE, KERNEL_CS, handler, INTERRUPT_GATE & ~PRESENT
        faults  NP, SPARE_CODE, "an absent gate", int SPARE_VECTOR
        gate    SPARE_GATE, KERNEL_DS, handler, INTERRUPT_GATE
        faults  GP, KERNEL_DS, "a gate to data", int SPARE_VECTOR
        gate    SPARE_GATE, USER_CS, handler, INTERRUPT_GATE
        faults  GP, USER_CS & ~3, "a gate to an outer ring", int SPARE_VECTOR
        xor     ecx, ecx
        faults  DE, 0, "a divide error returns to the DIV", div ecx
        faults  UD, 0, "an invalid opcode", ud2

        sti
        gate    SPARE_GATE, KERNEL_CS, handler, TRAP_GATE
        int     SPARE_VECTOR
        expect  eax, IF_FLAG, "a trap gate leaves IF"
        gate    SPARE_GATE, KERNEL_CS, handler, INTERRUPT_GATE
        int     SPARE_VECTOR
        expect  eax, 0, "an interrupt gate clears IF"
        lea     eax, [esp - 12]
        expect  ebx, eax, "the same ring's frame has three dwords"
        pushf
        pop     eax
        test    eax, IF_FLAG
        expect_zero 0, "IRET restores IF"
        cli

        and     byte [idt + 8 * UD + 5], ~PRESENT
        faults  NP, 8 * UD | 3, "a fault in delivering a benign exception is delivered", ud2
        and     byte [idt + 8 * DE + 5], ~PRESENT
        faults  DF, 0, "a fault in delivering a divide error is a double fault", div ecx

        to_ring3
        faults  GP, SPARE_CODE, "INT through a gate of ring 0", int SPARE_VECTOR
        gate    SPARE_GATE, KERNEL_CS, handler, INTERRUPT_GATE | RING_3
        int     SPARE_VECTOR
        expect  ebx, INNER_STACK - 20, "an inner ring's frame has five dwords"
        expect  word [INNER_STACK - 4], USER_DS, "with the old SS on top"
        gate    SPARE_GATE, KERNEL_CS, narrow, (INTERRUPT_GATE & ~8) | RING_3
        int     SPARE_VECTOR
        expect  ebx, INNER_STACK - 10, "a 286 gate pushes words"
        to_ring0
        pop     eax
        out     21h, al
        done

handler:
        mov     ebx, esp
        pushf
        pop     eax
        and     eax, IF_FLAG
        iret

narrow: mov     ebx, esp
        iretw
