; Far jumps, calls and returns, and call gates.
%include "kernel.inc"

        faults  GP, 0, "a jump to null", jmp 0:0
        faults  GP, KERNEL_DS, "a jump to data", jmp KERNEL_DS:0
        faults  GP, USER_CS & ~3, "a jump to an outer ring", jmp USER_CS & ~3:0
        faults  GP, KERNEL_CS, "a call with RPL above CPL", call KERNEL_CS | 3:0
        faults  GP, 0, "a call past the limit", call KERNEL_CS:10000h
        define  SPARE, 0FFFFh, CODE_0 & ~PRESENT
        faults  NP, SPARE, "a call to absent code", call SPARE:0
        push    SPARE
        push    0
        faults  NP, SPARE, "a return to absent code", retf
        mov     dword [esp + 4], KERNEL_DS
        faults  GP, KERNEL_DS, "a return to data", retf
        push    KERNEL_DS
        push    0
        push    USER_CS
        push    0
        faults  GP, KERNEL_DS, "a return to ring 3 with a ring 0 stack", retf

        define  SPARE, 0FFFFh, CODE_0 | 4
        gate    gdt + SPARE2, KERNEL_CS, inner, CALL_GATE | RING_3, 2
        gate    gdt + SPARE3, KERNEL_CS, inner, CALL_GATE
        gate    gdt + SPARE4, KERNEL_CS, narrow, (CALL_GATE & ~8) | RING_3, 1
        to_ring3
        call    SPARE:report_cs
        expect  ax, SPARE | 3, "conforming code runs in its caller's ring"
        faults  GP, KERNEL_CS, "a call straight to an inner ring", call KERNEL_CS:0
        push    KERNEL_CS
        push    0
        faults  GP, KERNEL_CS, "a return to an inner ring", retf
        faults  GP, SPARE3, "a gate of ring 0", call SPARE3:0
        faults  GP, KERNEL_CS, "a jump through a gate to an inner ring", jmp SPARE2:0

        mov     ebp, esp
        push    11h
        push    22h
        call    SPARE2:0
        cmp     esp, ebp
        expect_that e, "RETF n releases the parameters on both stacks"
        mov     ax, cs
        expect  ax, USER_CS, "back in ring 3"
        push    word 33h
        call    SPARE4:0

        and     byte [gdt + SPARE2 + 5], ~PRESENT
        faults  NP, SPARE2, "an absent gate", call SPARE2:0

        define  SPARE, 0FFFFh, CODE_0 | 20h
        gate    gdt + SPARE2, SPARE, report_cs, CALL_GATE | RING_3
        mov     dword [tss + 16], KERNEL_DS
        faults  TS, KERNEL_DS, "a ring 1 stack of the wrong ring", call SPARE2:0
        define  SPARE3, 0FFh, DATA_0 | 20h
        mov     dword [tss + 12], 8
        mov     dword [tss + 16], SPARE3 | 1
        faults  STACK, SPARE3, "a ring 1 stack with no room", call SPARE2:0
        done

report_cs:
        mov     ax, cs
        retf

inner:  mov     ebx, esp
        expect  ebx, INNER_STACK - 24, "a gate switches to the TSS's stack"
        expect  word [ebx + 4], USER_CS, "the caller's CS"
        expect  dword [ebx + 8], 22h, "the last parameter"
        expect  dword [ebx + 12], 11h, "the first parameter"
        expect  word [ebx + 20], USER_DS, "the caller's SS"
        retf    8

narrow: mov     ebx, esp
        expect  ebx, INNER_STACK - 10, "a 286 gate pushes words"
        expect  word [ebx + 4], 33h, "and copies words"
        o16 retf 2
