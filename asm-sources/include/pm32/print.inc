; Formatted text. In a template, %d stands for the next value as a signed decimal number,
; %s for the zero-ended text that it points to, and %% for a per cent sign.

FORMATTED_BYTES equ 1024
NEW_LINE        equ 10

        section .bss
Formatted       resb FORMATTED_BYTES

        section .text
; Fills Formatted from a template and an array of values.
proc Format, template, values
        mov     esi, [ebp+.template]
        mov     ebx, [ebp+.values]
        mov     edi, Formatted
.next:  lodsb
        cmp     al, '%'
        jne     .store
        lodsb
        cmp     al, 'd'
        je      .number
        cmp     al, 's'
        je      .text
.store: stosb
        test    al, al
        jnz     .next
        jmp     .return

.text:  mov     edx, [ebx]
        add     ebx, 4
.letter:
        mov     al, [edx]
        test    al, al
        jz      .next
        stosb
        inc     edx
        jmp     .letter

.number:
        mov     eax, [ebx]
        add     ebx, 4
        test    eax, eax
        jns     .digits
        mov     byte [edi], '-'
        inc     edi
        neg     eax
.digits:
        call    StoreDigits
        jmp     .next
endproc

; Stores the decimal digits of EAX at EDI, and moves EDI past them.
StoreDigits:
        xor     edx, edx
        mov     ecx, 10
        div     ecx
        test    eax, eax
        jz      .last
        push    edx
        call    StoreDigits
        pop     edx
.last:  lea     eax, [edx+'0']
        stosb
        ret

; Writes a template and the values after it to standard output.
proc Print, template, values
        lea     eax, [ebp+.values]
        invoke  Format, [ebp+.template], eax
        mov     esi, Formatted
.next:  cmp     byte [esi], 0
        je      .return
        cmp     byte [esi], NEW_LINE
        jne     .write
        mov     dl, 13
        mov     ah, 02h
        int     21h
.write: mov     dl, [esi]
        mov     ah, 02h
        int     21h
        inc     esi
        jmp     .next
endproc
