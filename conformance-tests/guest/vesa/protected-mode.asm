; Calls the routines of function 0Ah from a 32-bit code segment.
%include "../test.inc"
%include "../vga/video.inc"

        video   4F02h, 101h
        video   4F0Ah, 0
        load    ds, es
        load    es, cs
        mov     si, di
        mov     di, table
        rep     movsb
        load    ds, cs

        mov     eax, cs
        mov     [back + 2], ax
        shl     eax, 4
        or      [code32 + 2], eax
        or      [code16 + 2], eax
        add     [gdtr + 2], eax
        movzx   esp, sp
        cli
        lgdt    [gdtr]
        mov     eax, cr0
        inc     ax
        mov     cr0, eax
        jmp     code32 - gdt:protected

        bits    32
; DS, ES and SS keep their real-mode bases.
protected:
        xor     ebx, ebx
        mov     edx, 3
        movzx   eax, word [table]
        add     eax, table
        call    eax

        mov     bl, 80h
        mov     ecx, 640 * 480 / 4 & 0FFFFh
        mov     edx, 640 * 480 / 4 >> 16
        movzx   eax, word [table + 2]
        add     eax, table
        call    eax

        xor     ebx, ebx
        mov     ecx, 2
        mov     edx, 40
        mov     edi, colors
        movzx   eax, word [table + 4]
        add     eax, table
        call    eax
        jmp     code16 - gdt:leaving

        bits    16
leaving:
        mov     eax, cr0
        dec     ax
        mov     cr0, eax
        jmp     far [back]
real:   sti
        video   4F05h, 0100h
        expect  dx, 3, "the bank"
        video   4F07h, 1
        expect  dx, 480, "the display start"
        video   1015h, 41
        expect  dh, 6, "the second colour's red"
        expect  cx, 0504h, "its green and blue"
        video   0003h
        done

back:   dw      real, 0
colors: db      1, 2, 3, 0, 4, 5, 6, 0
gdtr:   dw      23
        dd      gdt
gdt:    dq      0
code32: dq      00409A000000FFFFh
code16: dq      00009A000000FFFFh
table:
