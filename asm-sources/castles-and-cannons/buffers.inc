; Work on whole buffers of pixels. An argument that the write-up calls a word takes a
; dword of the stack, as it does in C.

OVERLAY_BYTES   equ SCREEN_BYTES

        section .bss
                alignb 4
_OverlayOff     resd 1                  ; where a picture waits to be alpha composed
Backdrop        resd 1                  ; a copy of the screen, behind a banner or a page

        section .text
proc AllocateBuffers
        invoke  Allocate, OVERLAY_BYTES
        mov     [_OverlayOff], eax
        invoke  Allocate, SCREEN_BYTES
        mov     [Backdrop], eax
endproc

proc _ClearBuffer, DestOff, DestWidth, DestHeight, Color
        mov     edi, [ebp+.DestOff]
        mov     ecx, [ebp+.DestWidth]
        imul    ecx, [ebp+.DestHeight]
        mov     eax, [ebp+.Color]
        rep stosd
endproc

proc _CopyBuffer, SrcOff, SrcWidth, SrcHeight, DestOff, DestWidth, DestHeight, X, Y
        invoke  Blit, CopyRow, [ebp+.DestOff], [ebp+.DestWidth], [ebp+.DestHeight], \
                [ebp+.SrcOff], [ebp+.SrcWidth], [ebp+.SrcHeight], [ebp+.X], [ebp+.Y]
endproc

; Like _CopyBuffer, but the source covers the destination only as far as its alpha says.
proc _ComposeBuffer, SrcOff, SrcWidth, SrcHeight, DestOff, DestWidth, DestHeight, X, Y
        invoke  Blit, BlendRow, [ebp+.DestOff], [ebp+.DestWidth], [ebp+.DestHeight], \
                [ebp+.SrcOff], [ebp+.SrcWidth], [ebp+.SrcHeight], [ebp+.X], [ebp+.Y]
endproc

proc CopyScreenful, to, from
        invoke  _CopyBuffer, [ebp+.from], SCREEN_WIDTH, SCREEN_HEIGHT, \
                [ebp+.to], SCREEN_WIDTH, SCREEN_HEIGHT, 0, 0
endproc

; Returns 1 if (X, Y) is in the box from (X1, Y1) to (X2, Y2), edges included, or else 0.
proc _PointInBox, X, Y, X1, Y1, X2, Y2
        mov     ecx, [ebp+.X]
        mov     edx, [ebp+.Y]
        clamp   ecx, [ebp+.X1], [ebp+.X2]
        clamp   edx, [ebp+.Y1], [ebp+.Y2]
        sub     ecx, [ebp+.X]
        sub     edx, [ebp+.Y]
        xor     eax, eax
        or      ecx, edx
        setz    al
endproc

; Draws frame FrameCount modulo NumFrames of an image, with its corner at pixel (X, Y).
; ImageWidth and ImageHeight are those of one frame.
proc _DrawImage, DestOff, DestWidth, DestHeight, ImageOff, ImageWidth, ImageHeight, \
                X, Y, NumFrames, FrameCount, AlphaBlend
        mov     ebx, [ebp+.ImageWidth]
        mov     edi, [ebp+.ImageHeight]
        mov     ecx, ebx
        mov     edx, edi
        neg     ecx
        neg     edx
        invoke  _PointInBox, [ebp+.X], [ebp+.Y], ecx, edx, [ebp+.DestWidth], [ebp+.DestHeight]
        test    eax, eax
        jz      .return

        mov     eax, [ebp+.FrameCount]
        xor     edx, edx
        div     dword [ebp+.NumFrames]
        imul    edx, ebx
        imul    edx, edi
        mov     esi, [ebp+.ImageOff]
        lea     esi, [esi+edx*4]
        cmp     dword [ebp+.AlphaBlend], 1
        je      .blend
        invoke  _CopyBuffer, esi, ebx, edi, \
                [ebp+.DestOff], [ebp+.DestWidth], [ebp+.DestHeight], [ebp+.X], [ebp+.Y]
        jmp     .return
.blend: invoke  _CopyBuffer, esi, ebx, edi, [_OverlayOff], ebx, edi, 0, 0
        invoke  _ComposeBuffer, [_OverlayOff], ebx, edi, \
                [ebp+.DestOff], [ebp+.DestWidth], [ebp+.DestHeight], [ebp+.X], [ebp+.Y]
endproc

; Blends a frame of a declared picture into a screen-sized buffer.
proc DrawPicture, DestOff, image, frame, x, y
        mov     esi, [ebp+.image]
        invoke  _DrawImage, [ebp+.DestOff], SCREEN_WIDTH, SCREEN_HEIGHT, [esi+Image.pixels], \
                [esi+Image.width], [esi+Image.height], [ebp+.x], [ebp+.y], \
                [esi+Image.frames], [ebp+.frame], 1
endproc

; Takes DimVal from every byte of every pixel. The subtraction saturates, so a dark colour
; stops at 0 instead of turning bright again.
proc _DimBuffer, DestOff, DestWidth, DestHeight, DimVal
        mov     edi, [ebp+.DestOff]
        mov     ecx, [ebp+.DestWidth]
        imul    ecx, [ebp+.DestHeight]
        jecxz   .return
        pxor    mm7, mm7
        movd    mm1, [ebp+.DimVal]
        punpcklwd mm1, mm1
        punpckldq mm1, mm1              ; DimVal in all four words
.pixel: movd    mm0, [edi]
        punpcklbw mm0, mm7
        psubusw mm0, mm1
        packuswb mm0, mm0
        movd    [edi], mm0
        add     edi, 4
        dec     ecx
        jnz     .pixel
        emms
endproc
