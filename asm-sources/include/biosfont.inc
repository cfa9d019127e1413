; Prints into ScreenBuffer with the video BIOS's 8x8 font, for real-mode programs.
%ifndef BIOSFONT_INC
%define BIOSFONT_INC

%include "mode13h.inc"

GlyphSize       equ 8

section .bss

BiosFont        resd 1

section .text

; FindBiosFont: asks the video BIOS where its 8x8 font is.
FindBiosFont:
        pusha
        push    es
        mov     ax, 1130h
        mov     bh, 3
        int     10h
        mov     [BiosFont], bp
        mov     [BiosFont + 2], es
        pop     es
        popa
        ret

; PrintvBiosChar
; In:  AL = character, AH = colour, DI = screen address
PrintvBiosChar:
        pusha
        lfs     si, [BiosFont]
        movzx   bx, al
        imul    bx, GlyphSize
        add     si, bx
        mov     cx, GlyphSize
.row:   fs lodsb
        mov     bx, di
.pixel: shl     al, 1
        jnc     .clear
        mov     [es:bx], ah
.clear: lea     bx, [bx + 1]            ; keeps the flags of the shift
        jnz     .pixel
        add     di, SCREEN_WIDTH
        loop    .row
        popa
        ret

; PrintBiosChar: prints over a shadow, so that it can be read on any background.
; In:  AL = character, AH = colour, DI = screen address
PrintBiosChar:
        pusha
        mov     ah, BLACK
        add     di, At(1, 1)
        call    PrintvBiosChar
        popa
        jmp     PrintvBiosChar

; PrintString
; In:  SI = zero-ended text, AH = colour, DI = screen address
; Out: DI = the address after it
PrintString:
        push    ax
        push    si
.next:  lodsb
        test    al, al
        jz      .done
        call    PrintBiosChar
        add     di, GlyphSize
        jmp     .next
.done:  pop     si
        pop     ax
        ret

; PrintCentred
; In:  SI = zero-ended text, AH = colour, CX = row
PrintCentred:
        pusha
        mov     bx, SCREEN_WIDTH / 2
        mov     di, si
.measure:
        cmp     byte [di], 0
        je      .print
        sub     bx, GlyphSize / 2
        inc     di
        jmp     .measure
.print: call    XyConvert
        call    PrintString
        popa
        ret

%endif
