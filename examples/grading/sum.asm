; Reads two numbers, one a line, and prints their sum.

        org     100h

        call    read_number
        push    bx
        call    read_number
        pop     ax
        add     bx, ax

        mov     dx, message
        mov     ah, 09h
        int     21h
        mov     ax, bx
        call    print_number
        mov     ax, 4C00h
        int     21h

; Reads decimal digits, up to Enter, into BX.
read_number:
        xor     bx, bx
.next:  mov     ah, 01h
        int     21h
        cmp     al, 13
        je      .done
        and     ax, 0Fh
        imul    bx, 10
        add     bx, ax
        jmp     .next
.done:  mov     dl, 10
        jmp     print_character

; Prints AX in decimal.
print_number:
        xor     dx, dx
        mov     cx, 10
        div     cx
        test    ax, ax
        jz      .digit
        push    dx
        call    print_number
        pop     dx
.digit: add     dl, '0'

; Prints DL.
print_character:
        mov     ah, 02h
        int     21h
        ret

message: db     "The sum is $"
