; What may be loaded into a data or stack segment register.
%include "kernel.inc"

        mov     ax, GDT_SIZE
        faults  GP, GDT_SIZE, "past the GDT's limit", mov es, ax
        xor     eax, eax
        lldt    ax
        mov     ax, 0Ch
        faults  GP, 0Ch, "in an LDT when there is none", mov es, ax
        mov     ax, TASK
        faults  GP, TASK, "a system descriptor", mov es, ax
        mov     ax, es
        expect  ax, USER_DS, "a failed load leaves the register"

        define  SPARE, 0FFh, CODE_0 & ~2
        mov     ax, SPARE
        faults  GP, SPARE, "execute-only code", mov es, ax
        define  SPARE, 0FFh, DATA_0 & ~PRESENT
        mov     ax, SPARE
        faults  NP, SPARE, "absent data", mov es, ax
        faults  STACK, SPARE, "an absent stack", mov ss, ax
        push    SPARE
        faults  NP, SPARE, "POP keeps ESP when it faults", pop es
        pop     eax
        mov     ebx, 1
        faults  NP, SPARE, "LES of an absent segment", les ebx, [absent]
        expect  ebx, 1, "LES keeps its register when it faults"

        define  SPARE, 0FFh, DATA_0
        mov     ax, SPARE | 3
        faults  GP, SPARE, "RPL above DPL", mov es, ax
        faults  GP, SPARE, "a stack with the wrong RPL", mov ss, ax
        expect  byte [gdt + SPARE + 5], 92h, "a failed load does not mark it accessed"
        mov     ax, SPARE
        mov     es, ax
        expect  byte [gdt + SPARE + 5], 93h, "a load marks it accessed"

        mov     ax, USER_DS & ~3
        faults  GP, USER_DS & ~3, "a stack with the wrong DPL", mov ss, ax
        mov     ax, KERNEL_CS
        faults  GP, KERNEL_CS, "code as a stack", mov ss, ax
        define  SPARE, 0FFh, DATA_0 & ~2
        mov     ax, SPARE
        faults  GP, SPARE, "a read-only stack", mov ss, ax
        xor     eax, eax
        faults  GP, 0, "a null stack", mov ss, ax
        mov     es, ax
        faults  GP, 0, "use of a null selector", mov al, [es:0]

        define  SPARE, 15, 82h, ldt
        mov     eax, [gdt + USER_DS - 3]
        mov     [ldt + 8], eax
        mov     eax, [gdt + USER_DS + 1]
        mov     [ldt + 12], eax
        mov     ax, KERNEL_DS
        faults  GP, KERNEL_DS, "LLDT of a data segment", lldt ax
        mov     ax, SPARE
        lldt    ax
        sldt    bx
        expect  bx, SPARE, "SLDT"
        mov     ax, 0Fh
        mov     es, ax
        expect  word [es:absent + 4], SPARE, "a segment from the LDT"
        mov     ax, 14h
        faults  GP, 14h, "past the LDT's limit", mov es, ax

        define  SPARE2, 0FFFFh, CODE_0 | 4
        mov     ax, KERNEL_DS
        mov     fs, ax
        mov     ax, SPARE2
        mov     gs, ax
        to_ring3
        mov     ax, fs
        expect  ax, 0, "a return to ring 3 clears a ring 0 segment"
        mov     ax, gs
        expect  ax, SPARE2, "but not conforming code"
        mov     ax, KERNEL_DS
        faults  GP, KERNEL_DS, "ring 0 data from ring 3", mov es, ax
        mov     ax, SPARE2 | 3
        mov     es, ax
        expect  word [es:absent + 4], SPARE, "conforming code is readable from ring 3"
        done

absent: dd      0
        dw      SPARE
ldt:    times 16 db 0
