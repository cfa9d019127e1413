; Factorials in multiple precision, turned into decimal: MUL, ADC and DIV.

%include "kernel32.inc"

        mov     dword [rounds], SCALED(3000)
again:  mov     edi, [heap]
        mov     eax, [rounds]
        mov     [edi], eax
        mov     ebp, 1                  ; words in use
        mov     ebx, 2
.factor:
        xor     esi, esi
        xor     ecx, ecx
.word:  mov     eax, [edi + esi * 4]
        mul     ebx
        add     eax, ecx
        adc     edx, 0
        mov     [edi + esi * 4], eax
        mov     ecx, edx
        inc     esi
        cmp     esi, ebp
        jb      .word
        jecxz   .same
        mov     [edi + ebp * 4], ecx
        inc     ebp
.same:  inc     ebx
        cmp     ebx, 2000
        jbe     .factor

        mov     ebx, 1000000000
.digits:
        mov     ecx, ebp
        xor     edx, edx
.divide:
        mov     eax, [edi + ecx * 4 - 4]
        div     ebx
        mov     [edi + ecx * 4 - 4], eax
        loop    .divide
        fold    edx
        cmp     dword [edi + ebp * 4 - 4], 1
        sbb     ebp, 0
        jnz     .digits
        dec     dword [rounds]
        jnz     again
        ret

rounds: dd      0
