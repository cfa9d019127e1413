; Task switches by CALL, JMP, IRET and a task gate in the IDT.
%include "kernel.inc"

NT_FLAG equ 4000h

struc state
.link:  resd 8
.eip:   resd 2
.eax:   resd 4
.esp:   resd 4
.es:    resd 1
.cs:    resd 1
.ss:    resd 1
.ds:    resd 5
endstruc

        define  SPARE, 20h, TSS_386, other
        faults  TS, SPARE, "a TSS that is too short", call SPARE:0
        define  SPARE, state_size - 1, TSS_386 & ~PRESENT, other
        faults  NP, SPARE, "an absent TSS", call SPARE:0
        faults  GP, TASK, "a busy TSS", jmp TASK:0
        mov     ax, TASK
        faults  GP, TASK, "LTR of a busy TSS", ltr ax

        define  SPARE, state_size - 1, TSS_386, other
        mov     eax, 1111h
        call    SPARE:0
        expect  eax, 1111h, "the caller's registers come back"
        expect  dword [other + state.eax], 3333h, "the called task's were saved"
        expect  byte [gdt + SPARE + 5], TSS_386, "IRET makes it available again"
        smsw    ax
        test    al, 8
        expect_zero 0, "a switch sets TS"

        gate    gdt + SPARE2, SPARE, 0, TASK_GATE
        jmp     SPARE2:0
        expect  dword [other + state.eip], jumped_back, "the task went on where it had stopped"

        gate    idt + 8 * GP, SPARE, 0, TASK_GATE
        mov     ax, GDT_SIZE
        mov     es, ax
resumed:
        expect  dword [other + state.eax], GDT_SIZE, "a task gate gets the error code on its stack"
        done

task:   expect  eax, 2222h, "the new task's registers are loaded"
        expect  word [other + state.link], TASK, "CALL links back"
        expect  byte [gdt + TASK + 5], TSS_386 | 2, "and leaves the caller busy"
        pushf
        pop     eax
        test    eax, NT_FLAG
        expect_zero 0, "and sets NT"
        mov     eax, 3333h
        iret
        expect  byte [gdt + TASK + 5], TSS_386, "JMP makes the old task available"
        pushf
        pop     eax
        test    eax, NT_FLAG
        expect_zero 1, "and does not set NT"
        jmp     TASK:0
jumped_back:
        pop     eax
        mov     dword [tss + state.eip], resumed
        iret

other:  istruc state
        at state.eip, dd task, 2
        at state.eax, dd 2222h
        at state.esp, dd 0D000h
        at state.cs, dd KERNEL_CS
        at state.ss, dd KERNEL_DS
        at state.ds, dd USER_DS
        iend
