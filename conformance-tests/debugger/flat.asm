; Enters protected mode without DPMI, and calls a 32-bit routine.
        org     100h
        cli
        mov     ax, cs
        movzx   eax, ax
        shl     eax, 4
        or      [gdt + 10], eax
        or      [gdt + 18], eax
        add     [gdtr + 2], eax
        lgdt    [gdtr]
        mov     eax, cr0
        inc     ax
        mov     cr0, eax
        jmp     8:wide
        bits    32
wide:   mov     ax, 10h
        mov     ds, ax
        mov     ss, ax
        mov     esp, 8000h
        call    store
        jmp     $
store:  mov     dword [total], 12345678h
        ret
gdtr    dw      23
        dd      gdt
gdt     dq      0, 00409A000000FFFFh, 004092000000FFFFh
total   dd      0
