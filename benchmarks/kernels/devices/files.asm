; File I/O: writes a file in small records, reads it back in large ones, seeks about, and deletes it.

%include "kernel.inc"

RECORD  equ 128
RECORDS equ 2048
BLOCK   equ 8192

%macro dos 1
        mov     ax, %1
        int     21h
        jc      failed
%endmacro

        mov     ebp, SCALED(2200)
again:  mov     dx, name
        xor     cx, cx
        dos     3C00h
        mov     bx, ax
        mov     si, RECORDS
.write: mov     di, data
        mov     cx, RECORD / 4
        call    fill_random
        mov     dx, data
        mov     cx, RECORD
        dos     4000h
        dec     si
        jnz     .write
        dos     3E00h

        mov     dx, name
        dos     3D00h
        mov     bx, ax
.read:  mov     cx, BLOCK
        call    read
        cmp     si, BLOCK
        je      .read
        mov     di, 500
.seek:  imul    dx, di, 7919
        mov     cx, di
        and     cx, 1
        dos     4200h
        mov     cx, 16
        call    read
        dec     di
        jnz     .seek
        dos     3E00h
        mov     dx, name
        dos     4100h
        dec     ebp
        jnz     again
        jmp     finish

; Reads CX bytes and folds the first four. Returns the count in SI.
read:   mov     dx, data
        dos     3F00h
        mov     si, ax
        mov     eax, [data]
        fold    eax
        ret

failed: mov     ax, 4C01h
        int     21h

name:   db      "BENCH.TMP", 0

        section .bss
data:   resb    BLOCK
