; The child of nested.asm. Its descriptors would run out by the second run if they were not freed.
%define CLIENT_BITS 16
%include "client.inc"

        mov     cx, 5000
        dpmi    0000h
        jc      failed
        mov     bx, 10h
        dpmi    0501h
        jc      failed
        mov     bl, 8
        dpmi    0204h
        mov     [old_timer], dx
        mov     [old_timer + 2], cx
        set_handler 0205h, 8, timer
.wait:  cmp     byte [ticks], 2
        jb      .wait
        mov     ax, 4C00h + 42
        int     21h
failed: mov     ax, 4C01h
        int     21h

timer:  push    ds
        mov     ds, [cs:data_selector]
        inc     byte [ticks]
        pop     ds
        jmp     far [cs:old_timer]

old_timer: dd   0
ticks:  db      0
