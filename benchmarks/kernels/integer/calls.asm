; Recursion with stack frames: Fibonacci numbers in C's convention, Hanoi in Pascal's with far calls.

%include "kernel.inc"

        mov     edi, SCALED(1500)
again:  push    24
        call    fibonacci
        add     sp, 2
        movzx   eax, ax
        fold    eax
        push    14
        push    0
        push    2
        push    cs
        call    hanoi
        mov     eax, [moves]
        fold    eax
        dec     edi
        jnz     again
        jmp     finish

fibonacci:
        push    bp
        mov     bp, sp
        push    si
        mov     ax, [bp + 4]
        cmp     ax, 2
        jl      .out
        dec     ax
        push    ax
        call    fibonacci
        pop     cx
        mov     si, ax
        mov     ax, [bp + 4]
        sub     ax, 2
        push    ax
        call    fibonacci
        pop     cx
        add     ax, si
.out:   pop     si
        pop     bp
        ret

; procedure hanoi(disks, from, to)
hanoi:  enter   2, 0
        dec     word [bp + 10]
        js      .out
        mov     ax, 3
        sub     ax, [bp + 8]
        sub     ax, [bp + 6]
        mov     [bp - 2], ax
        push    word [bp + 10]
        push    word [bp + 8]
        push    ax
        push    cs
        call    hanoi
        mov     ax, [bp + 6]
        add     [moves], ax
        adc     word [moves + 2], 0
        push    word [bp + 10]
        push    word [bp - 2]
        push    ax
        push    cs
        call    hanoi
.out:   leave
        retf    6

moves:  dd      0
