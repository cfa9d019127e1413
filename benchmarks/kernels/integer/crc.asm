; CRC-32 by table, and CRC-16 a bit at a time through the carry flag.

%include "kernel.inc"

BYTES   equ 32768

        xor     bx, bx
entry:  movzx   eax, bx
        shr     ax, 2
        mov     cx, 8
.bit:   shr     eax, 1
        jnc     .even
        xor     eax, 0EDB88320h
.even:  loop    .bit
        mov     [table + bx], eax
        add     bx, 4
        cmp     bx, 1024
        jb      entry
        buffer  es, 1
        xor     di, di
        mov     cx, BYTES / 4
        call    fill_random
        mov     ebp, SCALED(32000)

pass:   mov     edx, ebp
        xor     si, si
        mov     cx, BYTES
.byte:  es      lodsb
        xor     al, dl
        movzx   bx, al
        shl     bx, 2
        shr     edx, 8
        xor     edx, [table + bx]
        loop    .byte

        xor     si, si
.slow:  xor     dh, [es:si]
        mov     cl, 8
.bit:   shl     dx, 1
        jnc     .clear
        xor     dx, 1021h
.clear: dec     cl
        jnz     .bit
        inc     si
        cmp     si, BYTES / 32
        jne     .slow
        fold    edx
        dec     ebp
        jnz     pass
        jmp     finish

        section .bss
table:  resd    256
