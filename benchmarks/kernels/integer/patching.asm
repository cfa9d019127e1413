; A texture mapper that patches its steps into its own inner loop before every span, and keeps its
; variables between its instructions.

%include "kernel.inc"

        buffer  es, 1
        xor     di, di
        mov     cx, 4000h
        call    fill_random
        buffer  ds, 1
        buffer  es, 2
        mov     dword [cs:frames], SCALED(6000)

frame:  xor     di, di
        mov     byte [cs:rows], 200
row:    mov     eax, [cs:angle]
        next_random eax
        mov     [cs:angle], eax
        mov     [cs:shade + 1], al
        mov     dx, ax
        shr     eax, 20
        mov     [cs:step_u + 2], ax
        xor     ax, 0A55h
        mov     [cs:step_v + 2], ax
        mov     bp, ax
        mov     cx, 320
        jmp     texel                   ; empties the prefetch queue

frames: dd      0
angle:  dd      1
rows:   db      0

texel:  mov     bx, bp
        mov     bl, dh
        mov     al, [bx]
shade:  add     al, 12h
        stosb
step_u: add     dx, 1234h
step_v: add     bp, 1234h
        loop    texel
        dec     byte [cs:rows]
        jnz     row
        mov     eax, [es:5000]
        fold    eax
        dec     dword [cs:frames]
        jnz     frame

        xor     di, di
        mov     cx, 16000
        call    fold_block
        jmp     finish
