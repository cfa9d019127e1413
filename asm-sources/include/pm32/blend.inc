; Moving pixels with MMX. Blit clips a rectangle and hands it, a row at a time, to one of
; the row routines below.
;
; A row routine takes ESI = source, EDI = destination and ECX = pixels (at least 1).
; It may change those, EAX and MM0 to MM5. MM7 is zero, and MM6 holds Tint as four words.

ALPHA_MASK      equ 0FF000000h
WHITE           equ 0FFFFFFFFh

        section .bss
                alignb 4
Tint            resd 1                  ; the colour, with alpha, of TintRow and FillRow
SkipDrawing     resd 1                  ; not 0 in a frame that will not be shown

        section .text
; Mixes one pixel, unpacked to words, into another:
;       under = (over * alpha + under * (256 - alpha)) / 256
;             = ((over - under) * alpha + under * 256) / 256
%macro blend_pixel 3                    ; under, over, scratch
        movq    %3, %2
        punpckhwd %3, %3
        punpckhdq %3, %3                ; the alpha in all four words
        psubw   %2, %1
        pmullw  %2, %3
        psllw   %1, 8
        paddw   %1, %2
        psrlw   %1, 8
%endmacro

; The frame of a row routine that works on two pixels at a time, and then on the odd one.
; The named macro combines the source pair in MM0 with the destination pair in MM2.
; Pairs that are wholly transparent are passed over.
%macro pixel_pairs 1
        sub     ecx, 2
        jb      .odd
.pair:  mov     eax, [esi]
        or      eax, [esi+4]
        test    eax, ALPHA_MASK
        jz      .next
        movq    mm0, [esi]
        movq    mm2, [edi]
        %1
        movq    [edi], mm2
.next:  add     esi, 8
        add     edi, 8
        sub     ecx, 2
        jae     .pair
.odd:   test    ecx, 1
        jz      .done
        movd    mm0, [esi]
        movd    mm2, [edi]
        %1
        movd    [edi], mm2
.done:  ret
%endmacro

%macro unpack_pair 2                    ; the pair, which becomes the left pixel; the right
        movq    %2, %1
        punpcklbw %1, mm7
        punpckhbw %2, mm7
%endmacro

%macro blend_unpacked_pair 0
        unpack_pair mm2, mm3
        blend_pixel mm2, mm0, mm4
        blend_pixel mm3, mm1, mm5
        packuswb mm2, mm3
%endmacro

%macro blend_pair 0
        unpack_pair mm0, mm1
        blend_unpacked_pair
%endmacro

%macro tint_pair 0
        unpack_pair mm0, mm1
        pmullw  mm0, mm6
        pmullw  mm1, mm6
        psrlw   mm0, 8
        psrlw   mm1, 8
        blend_unpacked_pair
%endmacro

; Lays the source over the destination, as far as its alpha says.
BlendRow:
        pixel_pairs blend_pair

; The same, after multiplying the source by Tint.
TintRow:
        pixel_pairs tint_pair

; Lays Tint over the destination. There is no source.
FillRow:
        movq    mm0, mm6
        movd    mm2, [edi]
        punpcklbw mm2, mm7
        blend_pixel mm2, mm0, mm4
        packuswb mm2, mm2
        movd    [edi], mm2
        add     edi, 4
        dec     ecx
        jnz     FillRow
        ret

CopyRow:
        rep movsd
        ret

; Clips one dimension of a rectangle.
; In:  EAX = position, ECX = length, EDX = length of the destination.
; Out: EAX = first position inside, ECX = length inside, EDX = how much was cut from the
;      start. The flags say "less or equal" if nothing is left.
ClipSpan:
        add     ecx, eax
        cmp     ecx, edx
        jle     .start
        mov     ecx, edx
.start: xor     edx, edx
        test    eax, eax
        jns     .inside
        sub     edx, eax
        xor     eax, eax
.inside:
        sub     ecx, eax
        ret

; Puts a picture into a buffer with its top left corner at (x, y).
proc Blit, rowRoutine, dst, dstWidth, dstHeight, src, width, height, x, y
        locals  columns
        cmp     byte [SkipDrawing], 0
        jne     .return
        mov     eax, [ebp+.y]
        mov     ecx, [ebp+.height]
        mov     edx, [ebp+.dstHeight]
        call    ClipSpan
        jle     .return
        mov     ebx, ecx                ; rows
        mov     edi, eax
        imul    edi, [ebp+.dstWidth]
        mov     esi, edx
        imul    esi, [ebp+.width]

        mov     eax, [ebp+.x]
        mov     ecx, [ebp+.width]
        mov     edx, [ebp+.dstWidth]
        call    ClipSpan
        jle     .return
        mov     [ebp+.columns], ecx
        add     edi, eax
        add     esi, edx
        shl     edi, 2
        shl     esi, 2
        add     edi, [ebp+.dst]
        add     esi, [ebp+.src]

        pxor    mm7, mm7
        movd    mm6, [Tint]
        punpcklbw mm6, mm7
.row:   push    esi
        push    edi
        mov     ecx, [ebp+.columns]
        call    [ebp+.rowRoutine]
        pop     edi
        pop     esi
        mov     eax, [ebp+.width]
        lea     esi, [esi+eax*4]
        mov     eax, [ebp+.dstWidth]
        lea     edi, [edi+eax*4]
        dec     ebx
        jnz     .row
        emms
endproc

; Lays a box of one colour, which has an alpha, over the screen buffer.
proc FillBox, x, y, width, height, colour
        copy    [Tint], [ebp+.colour]
        invoke  Blit, FillRow, [_ScreenBuf], SCREEN_WIDTH, SCREEN_HEIGHT, \
                0, [ebp+.width], [ebp+.height], [ebp+.x], [ebp+.y]
endproc
