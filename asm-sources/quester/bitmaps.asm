; Loads 256-colour BMP files. A BMP holds its bottom row first.

BMP_PIXELS_AT   equ 10                  ; where the header tells the offset of the pixels
BMP_PALETTE     equ 54                  ; blue, green, red and a spare byte for each colour
BMP_HEADER_SIZE equ BMP_PALETTE + 256 * 4

section .text

; LoadBMP: reads a file into the segment BMP, or ends the program.
; In:  DX = file name
LoadBMP:
        pusha
        push    es
        mov     es, [BMP]
        xor     di, di
        mov     cx, 0FFFFh
        call    ReadFile
        cmp     word [es:0], "BM"
        jne     BadFile
        cmp     cx, [es:2]              ; the size that the header promises
        jb      BadFile
        pop     es
        popa
        ret

; UnpackBMP: copies the loaded pixels, top row first.
; In:  ES:DI = where to, CX = width (a multiple of 4), DX = height
UnpackBMP:
        pusha
        mov     fs, [BMP]
        mov     bx, cx
        mov     si, dx
        imul    si, bx
        add     si, [fs:BMP_PIXELS_AT]
.row:   sub     si, bx
        mov     cx, bx
        shr     cx, 2
        fs rep movsd
        sub     si, bx
        dec     dx
        jnz     .row
        popa
        ret

; StoreBMP: makes the loaded 32x32 picture one of ImageArray, in the present pose.
; In:  AX = its number
StoreBMP:
        pusha
        push    es
        call    SelectPose
        push    fs
        pop     es
        imul    di, ax, SpriteBytes
        mov     cx, SpriteSize
        mov     dx, SpriteSize
        call    UnpackBMP
        call    FindInk
        pop     es
        popa
        ret

; FindInk: notes which rows of a picture are not empty, to save DrawClipped the others.
; In:  AX = its number, ES:DI = its pixels
FindInk:
        pusha
        mov     bx, ax
        cmp     word [Pose], 0
        jne     .scan
        mov     byte [FirstInkRow + bx], SpriteSize
        mov     byte [InkEndRow + bx], 0
.scan:  mov     al, TRANSPARENT
        xor     dl, dl
.row:   mov     cx, SpriteSize
        repe scasb
        je      .next
        cmp     dl, [FirstInkRow + bx]
        jae     .last
        mov     [FirstInkRow + bx], dl
.last:  cmp     dl, [InkEndRow + bx]
        jb      .next
        mov     [InkEndRow + bx], dl
        inc     byte [InkEndRow + bx]
.next:  add     di, cx
        inc     dl
        cmp     dl, SpriteSize
        jb      .row
        popa
        ret

; LoadOneImage
; In:  DX = file name, AX = its number in ImageArray
LoadOneImage:
        call    LoadBMP
        jmp     StoreBMP

; LoadPicture: loads a whole screen, and keeps its palette for DoFadeIn.
; In:  DX = file name, AX = segment to fill
LoadPicture:
        pusha
        push    es
        call    LoadBMP
        mov     es, ax
        xor     di, di
        mov     cx, SCREEN_WIDTH
        mov     dx, SCREEN_HEIGHT
        call    UnpackBMP
        mov     si, BMP_PALETTE
        mov     di, Parray
.colour:
        fs lodsd
        shr     eax, 2                  ; the VGA has six bits a channel
        and     eax, 3F3F3Fh
        mov     [di + 2], al
        mov     [di + 1], ah
        shr     eax, 16
        mov     [di], al
        add     di, 3
        cmp     si, BMP_HEADER_SIZE
        jb      .colour
        pop     es
        popa
        ret
