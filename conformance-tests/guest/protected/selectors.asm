; LAR, LSL, VERR, VERW and ARPL.
%include "kernel.inc"

%macro answers 4
        mov     ebx, %2
  %ifidni %1, lar
        lar     eax, ebx
  %elifidni %1, lsl
        lsl     eax, ebx
  %else
        %1      bx
  %endif
        expect_zero %3, {%4}
%endmacro

        define  SPARE, 12345h, (DATA_0 & ~PRESENT) | GRANULAR
        answers lsl, SPARE, 1, "LSL of an absent segment"
        expect  eax, 12345FFFh, "LSL gives bytes"
        answers lar, SPARE, 1, "LAR"
        and     eax, 0FFF0FFFFh
        expect  eax, 00C01200h, "LAR gives the attributes"
        answers lsl, 0, 0, "LSL of null"
        expect  eax, 00C01200h, "a failure leaves the register"
        answers lar, GDT_SIZE, 0, "LAR past the limit"
        answers lar, SPARE | 3, 0, "LAR with RPL above DPL"
        answers lsl, TASK, 1, "LSL of a TSS"
        gate    gdt + SPARE2, KERNEL_CS, 0, CALL_GATE
        answers lar, SPARE2, 1, "LAR of a call gate"
        answers lsl, SPARE2, 0, "LSL of a call gate"
        gate    gdt + SPARE2, KERNEL_CS, 0, INTERRUPT_GATE
        answers lar, SPARE2, 0, "LAR of an interrupt gate"

        answers verw, KERNEL_DS, 1, "VERW of data"
        answers verw, KERNEL_CS, 0, "VERW of code"
        answers verr, KERNEL_CS, 1, "VERR of readable code"
        answers verr, TASK, 0, "VERR of a TSS"
        define  SPARE, 0, CODE_0 & ~2
        answers verr, SPARE, 0, "VERR of execute-only code"
        define  SPARE, 0, CODE_0 | 4
        to_ring3
        answers verr, KERNEL_DS, 0, "VERR of an inner ring's data"
        answers verr, SPARE, 1, "VERR of conforming code"

        mov     ax, 11h
        mov     bx, 2
        arpl    ax, bx
        expect_zero 1, "ARPL raises"
        expect  ax, 12h, "to the source's RPL"
        mov     bx, 1
        arpl    ax, bx
        expect_zero 0, "ARPL does not lower"
        expect  ax, 12h, "and leaves the selector"
        done
