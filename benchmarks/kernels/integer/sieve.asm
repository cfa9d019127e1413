; The sieve of Eratosthenes, in bytes and 16-bit registers.

%include "kernel.inc"

LIMIT   equ 30000

        buffer  ds, 1
        buffer  es, 1
        mov     ebp, SCALED(28000)

pass:   xor     di, di
        mov     cx, LIMIT / 2
        mov     ax, 0101h
        rep     stosw
        xor     edx, edx
        mov     si, 2
.test:  cmp     byte [si], 0
        je      .next
        inc     dx
        mov     bx, si
.cross: add     bx, si
        cmp     bx, LIMIT
        jae     .next
        mov     byte [bx], 0
        jmp     .cross
.next:  inc     si
        cmp     si, LIMIT
        jb      .test
        add     edx, ebp
        fold    edx
        dec     ebp
        jnz     pass
        jmp     finish
