; Instructions that only ring 0 may run, IOPL, and the I/O permission map.
%include "kernel.inc"

IOPL_3  equ 3000h

%macro flags_after_popf 1
        push    %1
        popf
        pushf
        pop     eax
        and     eax, 3200h
%endmacro

        to_ring3
        faults  GP, 0, "HLT", hlt
        faults  GP, 0, "LGDT", lgdt [kernel_gdtr]
        faults  GP, 0, "LIDT", lidt [kernel_idtr]
        faults  GP, 0, "LLDT", lldt ax
        faults  GP, 0, "LTR", ltr ax
        faults  GP, 0, "LMSW", lmsw ax
        faults  GP, 0, "CLTS", clts
        faults  GP, 0, "MOV from CR0", mov eax, cr0
        faults  GP, 0, "MOV to CR3", mov cr3, eax
        faults  GP, 0, "MOV from DR7", mov eax, dr7
        faults  GP, 0, "INVD", invd
        faults  GP, 0, "WBINVD", wbinvd
        faults  GP, 0, "INVLPG", invlpg [0]
        mov     ecx, 10h
        faults  GP, 0, "RDMSR", rdmsr
        faults  GP, 0, "WRMSR", wrmsr
        smsw    ax
        test    al, 1
        expect_zero 0, "SMSW is allowed, and shows PE"
        sgdt    [table]
        expect  word [table], GDT_SIZE - 1, "SGDT is allowed"
        sidt    [table]
        mov     eax, [kernel_idtr + 2]
        expect  dword [table + 2], eax, "SIDT is allowed"
        str     ax
        expect  ax, TASK, "STR is allowed"

        faults  GP, 0, "CLI above IOPL", cli
        faults  GP, 0, "STI above IOPL", sti
        flags_after_popf 3200h
        expect  eax, 0, "POPF above IOPL changes neither IF nor IOPL"
        faults  GP, 0, "a port that the map forbids", in al, 80h
        and     byte [io_map + 80h / 8], ~1
        in      al, 80h
        faults  GP, 0, "a word whose second port is forbidden", in ax, 80h
        mov     dx, 3DAh
        faults  GP, 0, "a port past the map's end", in al, dx
        mov     edi, table
        faults  GP, 0, "INSB of such a port", insb

        to_ring0
        flags_after_popf IOPL_3
        expect  eax, IOPL_3, "ring 0 may set IOPL"
        to_ring3
        cli
        in      al, dx
        flags_after_popf 0
        expect  eax, IOPL_3, "ring 3 may not, even with IOPL 3"
        to_ring0

        mov     eax, cr0
        or      al, 8
        mov     cr0, eax
        faults  NM, 0, "the x87 with TS set", fld1
        faults  NM, 0, "MMX with TS set", pxor mm0, mm0
        clts
        mov     eax, cr0
        test    al, 8
        expect_zero 1, "CLTS"
        or      al, 4
        mov     cr0, eax
        faults  NM, 0, "the x87 with EM set", fld1
        faults  UD, 0, "MMX with EM set", pxor mm0, mm0
        xor     eax, eax
        lmsw    ax
        smsw    ax
        and     al, 0Fh
        expect  al, 1, "LMSW cannot clear PE"
        mov     eax, 80000000h
        faults  GP, 0, "PG without PE", mov cr0, eax
        mov     ecx, 12345h
        faults  GP, 0, "a model-specific register that does not exist", rdmsr
        mov     dr0, ecx
        mov     eax, dr0
        expect  eax, ecx, "DR0 holds its value"
        done

table:  times 6 db 0
