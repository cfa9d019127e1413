; Pictures. Each is a run-length 32-bit TGA file, top row first. The frames of an
; animation are stacked in one picture, and its one-byte ID field says how many there are.

struc Image
        .pixels resd 1
        .width  resd 1
        .height resd 1                  ; of one frame
        .frames resd 1
        .file   resd 1
endstruc

struc TgaHeader
        .idLength       resb 2
        .type           resb 10
        .width          resw 1
        .height         resw 1
        .depth          resb 2
        .frames         resb 1
endstruc

TGA_RUN_LENGTH  equ 10                  ; the type of picture
TGA_RUN_PACKET  equ 80h
MAX_TGA_BYTES   equ 280000h

; Declares a picture. The pointer to its pixels comes first, so [name] is that pointer.
%macro image 2                          ; name, file
%1:     row     0, 0, 0, 0, %2
%endmacro

        section .bss
                alignb 4
Packets         resd 1                  ; room for the rest of a file
Tga             resb TgaHeader_size

        section .text
proc LoadImage, image
        mov     esi, [ebp+.image]
        invoke  OpenAsset, [esi+Image.file]
        mov     ebx, eax
        invoke  ReadAsset, [esi+Image.file], ebx, Tga, TgaHeader_size
        cmp     byte [Tga+TgaHeader.idLength], 1
        jne     .foreign
        cmp     byte [Tga+TgaHeader.type], TGA_RUN_LENGTH
        jne     .foreign
        cmp     byte [Tga+TgaHeader.depth], 32
        jne     .foreign
        movzx   ecx, byte [Tga+TgaHeader.frames]
        test    ecx, ecx
        jz      .foreign
        mov     [esi+Image.frames], ecx
        movzx   edi, word [Tga+TgaHeader.width]
        mov     [esi+Image.width], edi
        movzx   eax, word [Tga+TgaHeader.height]
        imul    edi, eax
        shl     edi, 2                  ; bytes in all
        cdq
        div     ecx
        mov     [esi+Image.height], eax

        cmp     dword [esi+Image.pixels], 0     ; a picture that is loaded again keeps its place
        jne     .read
        invoke  Allocate, edi
        mov     [esi+Image.pixels], eax
.read:  invoke  ReadPixels, ebx, [esi+Image.pixels], edi
        test    eax, eax
        jnz     .foreign
        invoke  _CloseFile, ebx
        jmp     .return
.foreign:
        invoke  Fail, `%s is not one of this game's pictures.\n`, [esi+Image.file]
endproc

; Unpacks the rest of a file. A packet is a count less one, and then that many pixels, or
; for a run, the one pixel to repeat. Returns 0 if the packets fill the picture exactly.
proc ReadPixels, handle, pixels, bytes
        cmp     dword [Packets], 0
        jne     .read
        invoke  Allocate, MAX_TGA_BYTES
        mov     [Packets], eax
.read:  mov     esi, [Packets]
        invoke  _ReadFile, [ebp+.handle], esi, MAX_TGA_BYTES
        lea     edx, [esi+eax]          ; the end of the packets
        mov     edi, [ebp+.pixels]
        mov     ebx, [ebp+.bytes]
        shr     ebx, 2                  ; pixels still to come
.packet:
        cmp     esi, edx
        jae     .end
        lodsb
        mov     ecx, eax
        and     ecx, TGA_RUN_PACKET - 1
        inc     ecx
        sub     ebx, ecx
        jb      .end
        test    al, TGA_RUN_PACKET
        jnz     .run
        rep movsd
        jmp     .packet
.run:   lodsd
        rep stosd
        jmp     .packet
.end:   mov     eax, esi
        sub     eax, edx
        or      eax, ebx
endproc

; Loads all the pictures declared between two labels.
proc LoadImages, first, end
        mov     esi, [ebp+.first]
.next:  invoke  LoadImage, esi
        add     esi, Image_size
        cmp     esi, [ebp+.end]
        jb      .next
endproc

; Returns the pixels of a frame. Frame numbers wrap round, so a counter animates.
proc FramePixels, image, frame
        mov     esi, [ebp+.image]
        mov     eax, [ebp+.frame]
        xor     edx, edx
        div     dword [esi+Image.frames]
        imul    edx, [esi+Image.width]
        imul    edx, [esi+Image.height]
        mov     eax, [esi+Image.pixels]
        lea     eax, [eax+edx*4]
endproc

; Puts a frame into the screen buffer with its top left corner at (x, y).
proc DrawFrame, rowRoutine, image, frame, x, y
        mov     esi, [ebp+.image]
        invoke  FramePixels, esi, [ebp+.frame]
        invoke  Blit, [ebp+.rowRoutine], [_ScreenBuf], SCREEN_WIDTH, SCREEN_HEIGHT, \
                eax, [esi+Image.width], [esi+Image.height], [ebp+.x], [ebp+.y]
endproc

; The same with its middle at (x, y).
proc DrawCentred, rowRoutine, image, frame, x, y
        mov     esi, [ebp+.image]
        mov     eax, [esi+Image.width]
        shr     eax, 1
        sub     [ebp+.x], eax
        mov     eax, [esi+Image.height]
        shr     eax, 1
        sub     [ebp+.y], eax
        invoke  DrawFrame, [ebp+.rowRoutine], esi, [ebp+.frame], [ebp+.x], [ebp+.y]
endproc
