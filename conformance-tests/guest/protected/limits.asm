; Limit and type checks of memory operands, also in a loop that runs long enough to be compiled.
%include "kernel.inc"

%macro use 2-3 0
        define  SPARE, %1, %2, %3
        mov     ax, SPARE
        mov     es, ax
%endmacro

        use     0FFh, DATA_0, buffer
        mov     dword [es:0FCh], 12345678h
        expect  dword [buffer + 0FCh], 12345678h, "the base is added"
        faults  GP, 0, "a byte past the limit", mov al, [es:100h]
        faults  GP, 0, "a dword across the limit", mov dword [es:0FDh], 0
        expect  byte [buffer + 0FDh], 56h, "a faulting store writes nothing"
        faults  GP, 0, "an offset that would wrap", mov eax, [es:-2]
        faults  GP, 0, "an MMX operand across the limit", movq mm0, [es:0FCh]

        mov     edi, 0F0h
        mov     ecx, 20h
        cld
        faults  GP, 0, "REP STOSB runs into the limit", rep stosb
        expect  ecx, 10h, "with ECX as far as it got"

        use     0FFh, DATA_0 & ~2, buffer
        expect  byte [es:0FFh], al, "read-only data can be read"
        faults  GP, 0, "a write to read-only data", mov [es:0], al
        faults  GP, 0, "a write to code", mov [cs:buffer], al

        use     0, DATA_0 | GRANULAR
        mov     al, [es:0FFFh]
        faults  GP, 0, "a limit in pages", mov al, [es:1000h]

        use     0FFFh, 96h
        mov     al, [es:1000h]
        mov     al, [es:0FFFFh]
        faults  GP, 0, "expand-down: at the limit", mov al, [es:0FFFh]
        faults  GP, 0, "expand-down: above 64 KB", mov ax, [es:0FFFFh]
        use     0FFFh, DATA_0 | 4
        mov     al, [es:10000h]

        use     0FFFFFh, DATA_0 | GRANULAR, buffer + 10h
        mov     byte [es:-10h], 77h
        expect  byte [buffer], 77h, "linear addresses wrap at 4 GB"

        mov     ebp, 10000h
        faults  STACK, 0, "past the limit of SS", mov al, [ebp]

        use     7FFFh, DATA_0
        mov     edx, 20
.again: xor     esi, esi
        mov     dword [fault_resume], .caught
.scan:  add     al, [es:esi]
        inc     esi
        jmp     .scan
.caught:
        expect  esi, 8000h, "a hot loop stops exactly at the limit"
        dec     edx
        jnz     .again

        define  SPARE, 0FFFFh, CODE_0 & ~2
        jmp     SPARE:.hidden
.hidden:
        mov     dword [fault_resume], .unread
        mov     byte [fault_vector], 0
        mov     al, [cs:0]
.unread:
        jmp     KERNEL_CS:.back
.back:  expect  byte [fault_vector], GP, "a read of execute-only code"
        faults  GP, 0, "a near jump past the limit", jmp 10000h
        done

buffer: times 100h db 0
