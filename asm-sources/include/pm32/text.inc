; Text on the screen. A font is a picture with one white frame for each character from the
; space on. The first pixel of a frame is transparent, and its blue byte is the width.

ALIGN_LEFT      equ 0                   ; how many halves of a line lie left of x
ALIGN_CENTRE    equ 1
ALIGN_RIGHT     equ 2

struc TextStyle
        .font   resd 1
        .colour resd 1
        .align  resd 1
endstruc

%macro text_style 4                     ; name, font, colour, alignment
%1:     dd      %2, %3, %4
%endmacro

        section .text
; In: ESI = character, EBX = font. Out: EAX = its pixels, EDX = its width.
Glyph:
        movzx   eax, byte [esi]
        sub     eax, ' '
        invoke  FramePixels, ebx, eax
        movzx   edx, byte [eax]
        ret

; Returns the width in pixels of a text, up to the end of its first line.
proc LineWidth, font, text
        mov     ebx, [ebp+.font]
        mov     esi, [ebp+.text]
        xor     edi, edi
.next:  mov     eax, edi
        cmp     byte [esi], ' '
        jb      .return
        call    Glyph
        add     edi, edx
        inc     esi
        jmp     .next
endproc

; Draws a template and the values after it (see Format). y is the top of the first line.
proc DrawText, style, x, y, template, values
        cmp     byte [SkipDrawing], 0
        jne     .return
        lea     eax, [ebp+.values]
        invoke  Format, [ebp+.template], eax
        mov     edx, [ebp+.style]
        mov     ebx, [edx+TextStyle.font]
        copy    [Tint], [edx+TextStyle.colour]
        mov     esi, Formatted

.line:  invoke  LineWidth, ebx, esi
        mov     edx, [ebp+.style]
        imul    eax, [edx+TextStyle.align]
        shr     eax, 1
        mov     edi, [ebp+.x]
        sub     edi, eax
.character:
        cmp     byte [esi], ' '
        jb      .endOfLine
        call    Glyph
        mov     ecx, edi
        add     edi, edx
        invoke  Blit, TintRow, [_ScreenBuf], SCREEN_WIDTH, SCREEN_HEIGHT, \
                eax, [ebx+Image.width], [ebx+Image.height], ecx, [ebp+.y]
        inc     esi
        jmp     .character
.endOfLine:
        mov     eax, [ebx+Image.height]
        add     [ebp+.y], eax
        lodsb
        cmp     al, NEW_LINE
        je      .line
endproc
