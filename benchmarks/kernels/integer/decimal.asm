; Coursework arithmetic: Fibonacci numbers in packed BCD, a shift through the carry, and words printed
; into a buffer by division and the stack.

%include "kernel.inc"

DIGITS  equ 200

        mov     byte [first], 1
        mov     ebp, SCALED(500000)
again:  mov     si, first
        mov     di, second
        test    bp, 1
        jz      .add
        xchg    si, di
.add:   mov     cx, DIGITS
        clc
.digit: lodsb
        adc     al, [di]
        daa
        stosb
        loop    .digit

        mov     bx, shifted
        mov     cx, 64
        shr     al, 1
.shift: rcl     word [bx], 1
        inc     bx
        inc     bx
        loop    .shift

        mov     si, shifted
        mov     di, text
        mov     cx, 16
.word:  lodsw
        call    print
        loop    .word
        mov     eax, [di - 4]
        fold    eax
        dec     ebp
        jnz     again
        jmp     finish

; Writes AX in decimal at DI.
print:  push    cx
        xor     cx, cx
        mov     bx, 10
.divide: xor    dx, dx
        div     bx
        push    dx
        inc     cx
        test    ax, ax
        jnz     .divide
.store: pop     ax
        add     al, '0'
        stosb
        loop    .store
        pop     cx
        ret

        align   256, db 0
first:  times DIGITS db 0
second: times DIGITS db 0
shifted:  times 64 dw 0
text:   times 100 db 0
