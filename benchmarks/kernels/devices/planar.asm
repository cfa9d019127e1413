; Mode 12h: clears through the map mask, draws lines in write mode 2, and scrolls through the latches.

%include "kernel.inc"

SEQUENCER equ 3C4h
GRAPHICS  equ 3CEh
PITCH     equ 80

%macro set_register 3
        mov     dx, %1
        mov     ax, (%3) << 8 | %2
        out     dx, ax
%endmacro

        mov     ax, 0012h
        int     10h
        push    0A000h
        pop     es
        push    es
        pop     ds
        mov     ebp, SCALED(20000)

frame:  set_register GRAPHICS, 8, 0FFh
        set_register GRAPHICS, 5, 1
        mov     si, PITCH
        xor     di, di
        mov     cx, PITCH * 479
        rep     movsb
        set_register GRAPHICS, 5, 0
        set_register SEQUENCER, 2, 0101b
        mov     ax, bp
        mov     di, PITCH * 440
        mov     cx, PITCH * 40 / 2
        rep     stosw
        set_register SEQUENCER, 2, 1111b
        set_register GRAPHICS, 5, 2
        mov     ax, 8008h               ; the bit mask, for the leftmost pixel
        mov     bx, bp
.column:
        out     dx, ax
        mov     di, bx
        and     di, 63
        mov     cx, 480
.pixel: mov     bh, [di]                ; loads the latches
        mov     [di], bl
        add     di, PITCH
        loop    .pixel
        add     bl, 7
        ror     ah, 1
        test    ah, 80h
        jz      .column
        dec     ebp
        jnz     frame

        mov     bx, 0304h               ; read map select, for plane 3
plane:  mov     ax, bx
        out     dx, ax
        xor     di, di
        mov     cx, PITCH * 480 / 4
        call    fold_block
        dec     bh
        jns     plane
        mov     ax, 0003h
        int     10h
        jmp     finish
