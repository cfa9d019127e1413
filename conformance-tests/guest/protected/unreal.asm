; A limit set in protected mode survives real-mode loads. CPUID and RDTSC work there too.
%include "../test.inc"

        cli
        push    0
        pop     es
        mov     word [es:13 * 4], past_limit
        mov     [es:13 * 4 + 2], cs
        push    0
        pop     fs
        mov     esi, 10000h
        mov     al, [fs:esi]
        expect  byte [faulted], 1, "real mode has a limit of 64 KB"

        mov     eax, cs
        shl     eax, 4
        add     [gdtr + 2], eax
        lgdt    [gdtr]
        mov     eax, cr0
        inc     ax
        mov     cr0, eax
        mov     bx, 8
        mov     fs, bx
        dec     ax
        mov     cr0, eax
        push    1
        pop     fs
        push    0F000h
        pop     es
        mov     esi, 0FFFF0h - 10h
        mov     eax, [fs:esi]
        expect  eax, dword [es:0FFF0h], "the base follows the segment, and the limit stays"
        expect  byte [faulted], 1, "with no fault"

        mov     eax, 1
        cpuid
        expect_bits ah, 0Fh, 5, "family 5"
        expect_bits edx, 2808111h, 808111h, "FPU, TSC, CX8, CMOV and MMX, but no SSE"
        rdtsc
        mov     ebx, eax
        rdtsc
        sub     eax, ebx
        expect_range eax, 1, 1000, "the time-stamp counter rises"
        done

past_limit:
        inc     byte [faulted]
        xor     esi, esi
        iret

faulted: db     0
gdtr:   dw      15, gdt, 0
gdt:    dq      0, 008F92000000FFFFh
