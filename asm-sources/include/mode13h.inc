; The VGA's 320x200 mode with 256 colours, for real-mode programs.
%ifndef MODE13H_INC
%define MODE13H_INC

%include "hardware.inc"

SCREEN_WIDTH    equ 320
SCREEN_HEIGHT   equ 200
SCREEN_BYTES    equ SCREEN_WIDTH * SCREEN_HEIGHT
PALETTE_BYTES   equ 256 * 3

; Gmode: changes to mode 13h, and remembers the mode that it found. Changes AX and BH.
%macro Gmode 0
        mov     ah, 0Fh
        int     10h
        and     al, 7Fh                 ; bit 7 would keep the screen from being cleared
        mov     [OldVideoMode], al
        mov     ax, 13h
        int     10h
%endmacro

; Tmode: changes back. Changes AX.
%macro Tmode 0
        movzx   ax, byte [OldVideoMode]
        int     10h
%endmacro

section .bss

OldVideoMode    resb 1

section .text

; SetPalette
; In:  SI = red, green and blue of 256 colours, each from 0 to 63
SetPalette:
        pusha
        mov     dx, VGA_DAC_WRITE
        xor     al, al
        out     dx, al
        mov     dx, VGA_DAC_DATA
        mov     cx, PALETTE_BYTES
        rep outsb
        popa
        ret

; WaitRetrace: returns when the beam next leaves the bottom of the picture, 70 times a second.
WaitRetrace:
        push    ax
        push    dx
        mov     dx, VGA_STATUS
.ending:
        in      al, dx
        test    al, VGA_IN_RETRACE
        jnz     .ending
.drawing:
        in      al, dx
        test    al, VGA_IN_RETRACE
        jz      .drawing
        pop     dx
        pop     ax
        ret

%endif
