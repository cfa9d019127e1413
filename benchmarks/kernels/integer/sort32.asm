; Quicksort of 100,000 signed numbers, in the style of a 32-bit C compiler.

%include "kernel32.inc"

COUNT   equ 100000

        mov     ebp, SCALED(180)
again:  mov     edi, [heap]
        mov     ecx, COUNT
        call    fill_random32
        sub     edi, 4
        push    edi
        push    dword [heap]
        call    quicksort
        add     esp, 8
        mov     edi, [heap]
        mov     ecx, COUNT
        call    fold_block32
        dec     ebp
        jnz     again
        ret

; void quicksort(int *first, int *last)
quicksort:
        push    ebx
        push    esi
        push    edi
.part:  mov     esi, [esp + 16]
        mov     edi, [esp + 20]
        cmp     esi, edi
        jae     .out
        mov     eax, edi
        sub     eax, esi
        shr     eax, 3
        mov     ebx, [esi + eax * 4]
.left:  mov     eax, [esi]
        cmp     eax, ebx
        jge     .right
        add     esi, 4
        jmp     .left
.right: mov     edx, [edi]
        cmp     edx, ebx
        jle     .swap
        sub     edi, 4
        jmp     .right
.swap:  cmp     esi, edi
        ja      .split
        mov     [esi], edx
        mov     [edi], eax
        add     esi, 4
        sub     edi, 4
        cmp     esi, edi
        jbe     .left
.split: push    edi
        push    dword [esp + 20]
        call    quicksort
        add     esp, 8
        mov     [esp + 16], esi
        jmp     .part
.out:   pop     edi
        pop     esi
        pop     ebx
        ret
