; An x87 instruction that faults changes nothing, and CR0 can make the coprocessor unavailable.

%include "../test.inc"

%macro hook 1
        mov     ax, cs
        shl     eax, 16
        mov     ax, skip
        xchg    eax, [es:%1 * 4]
        push    eax
%endmacro

; FAULTS, NAME, INSTRUCTION
%macro try 3+
        mov     byte [faults], 0
        mov     word [resume], %%next
        %3
%%next: expect  byte [faults], %1, %2
%endmacro

%macro cr0_bits 1
        mov     eax, cr0
        and     al, ~0Eh
        or      al, %1
        mov     cr0, eax
%endmacro

        push    0
        pop     es
        cli
        hook    0Dh
        hook    07h

        fninit
        fldpi
        mov     dx, [0FFFEh]
        try     1, "a load past the limit", fld qword [0FFFCh]
        try     1, "an operand past the limit", fadd dword [0FFFEh]
        try     1, "a store past the limit", fistp dword [0FFFEh]
        try     1, "the last two of ten bytes", fstp tword [0FFF7h]
        try     1, "an image past the limit", fnsave [0FFF0h]
        fnstsw  ax
        expect  ax, 3800h, "none pushed, popped or rounded"
        expect  word [0FFFEh], dx, "none stored"

        cr0_bits 04h
        try     1, "EM traps x87 instructions", fld1
        try     1, "EM traps FNSTSW", fnstsw ax
        try     0, "EM does not trap WAIT", fwait
        cr0_bits 08h
        try     1, "TS traps x87 instructions", fld1
        try     0, "TS alone does not trap WAIT", fwait
        cr0_bits 0Ah
        try     1, "TS with MP traps WAIT", fwait
        clts
        try     0, "CLTS ends that", fld1
        cr0_bits 0

        pop     dword [es:07h * 4]
        pop     dword [es:0Dh * 4]
        done

skip:   inc     byte [cs:faults]
        add     sp, 2
        push    word [cs:resume]
        iret

resume: dw      0
faults: db      0
