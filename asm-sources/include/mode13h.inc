; The VGA's 320x200 mode with 256 colours, for real-mode programs.
;
; A frame is put together in ScreenBuffer and then shown at once, so nothing flickers. The routines
; that draw expect ES to address ScreenBuffer, and may change FS, through which they read pictures.
%ifndef MODE13H_INC
%define MODE13H_INC

%include "hardware.inc"

SCREEN_WIDTH    equ 320
SCREEN_HEIGHT   equ 200
SCREEN_BYTES    equ SCREEN_WIDTH * SCREEN_HEIGHT
PALETTE_BYTES   equ 256 * 3
VidGrSEG        equ VGA_SEGMENT

; The first colours of every palette
TRANSPARENT     equ 0
BLACK           equ 1
WHITE           equ 2

; The screen address of a pixel
%define At(column, row) ((row) * SCREEN_WIDTH + (column))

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
ScreenBuffer    resw 1                  ; a segment

section .text

; AllocScreenBuffer
; Out: ES = ScreenBuffer
AllocScreenBuffer:
        push    ax
        call    AllocSegment
        mov     [ScreenBuffer], ax
        mov     es, ax
        pop     ax
        ret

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

; XyConvert
; In:  BX = column, CX = row
; Out: DI = screen address
XyConvert:
        imul    di, cx, SCREEN_WIDTH
        add     di, bx
        ret

; DiConvert
; In:  DI = screen address
; Out: BX = column, CX = row
DiConvert:
        push    ax
        push    dx
        mov     ax, di
        xor     dx, dx
        mov     cx, SCREEN_WIDTH
        div     cx
        mov     bx, dx
        mov     cx, ax
        pop     dx
        pop     ax
        ret

; DrawScreen: shows ScreenBuffer.
DrawScreen:
        pusha
        xor     di, di
        mov     cx, SCREEN_BYTES / 4
        call    ShowPixels
        popa
        ret

; ShowPixels: copies part of ScreenBuffer to the same place on the screen.
; In:  DI = screen address, CX = number of doublewords
ShowPixels:
        pusha
        push    ds
        push    es
        mov     ds, [ScreenBuffer]
        push    VidGrSEG
        pop     es
        mov     si, di
        rep movsd
        pop     es
        pop     ds
        popa
        ret

; CopyRectangle
; In:  FS:SI = its corner in a picture 320 wide, DI = screen address, CX = width, DX = height
CopyRectangle:
        pusha
        mov     bx, SCREEN_WIDTH
        sub     bx, cx
        mov     ax, cx
.row:   mov     cx, ax
        shr     cx, 2
        fs rep movsd
        mov     cx, ax
        and     cx, 3
        fs rep movsb
        add     si, bx
        add     di, bx
        dec     dx
        jnz     .row
        popa
        ret

; CopyMasked: like CopyRectangle, but leaves out transparent pixels.
; In:  FS:SI = first pixel, BP = width of its picture, DI = screen address, CX = width, DX = height
CopyMasked:
        pusha
.row:   mov     bx, cx
        dec     bx
.pixel: mov     al, [fs:si + bx]
        test    al, al
        jz      .clear
        mov     [es:di + bx], al
.clear: dec     bx
        jns     .pixel
        add     si, bp
        add     di, SCREEN_WIDTH
        dec     dx
        jnz     .row
        popa
        ret

; FillRectangle
; In:  AL = colour, DI = screen address, CX = width, DX = height
FillRectangle:
        pusha
        mov     bx, cx
.row:   mov     cx, bx
        rep stosb
        sub     di, bx
        add     di, SCREEN_WIDTH
        dec     dx
        jnz     .row
        popa
        ret

%endif
