; Draws the 32x32 pictures, and the beads of ropes and tethers.

SpriteBytes     equ SpriteSize * SpriteSize
NumPoses        equ 2                   ; each picture has two, and they alternate

section .bss

; Segments of 64 KB
Buffers:
back1           resw 1
back2           resw 1
BMP             resw 1                  ; the file that LoadBMP read last
ImageArray      resw NumPoses           ; 64 pictures of 32x32 in each
BuffersEnd:

Pose            resw 1                  ; which ImageArray is in use: 0 or 1
FirstInkRow     resb NumObjects         ; of each picture, in any pose
InkEndRow       resb NumObjects         ; the row after its last

section .text

; AllocateBuffers
AllocateBuffers:
        pusha
        mov     bx, Buffers
.next:  call    AllocSegment
        mov     [bx], ax
        add     bx, 2
        cmp     bx, BuffersEnd
        jb      .next
        popa
        ret

; DrawBox: fills a square of 32x32.
; In:  AL = colour, DI = screen address
DrawBox:
        pusha
        mov     cx, SpriteSize
        mov     dx, SpriteSize
        call    FillRectangle
        popa
        ret

; DrawBMP: draws a picture from ImageArray.
; In:  AX = its number, DI = screen address
DrawBMP:
        pusha
        call    DiConvert
        call    DrawClipped
        popa
        ret

; DrawClipped: draws the part of a picture that lies on the field.
; In:  AX = its number, BX = column, CX = row; either may be negative
DrawClipped:
        pusha
        call    SelectPose
        mov     di, ax
        imul    si, ax, SpriteBytes
        movzx   dx, byte [InkEndRow + di]
        add     dx, cx                  ; DX = the screen row after the last
        movzx   ax, byte [FirstInkRow + di]
        add     cx, ax
        jns     .top
        sub     ax, cx
        xor     cx, cx
.top:   imul    ax, SpriteSize
        add     si, ax
        cmp     dx, FieldHeight
        jle     .bottom
        mov     dx, FieldHeight
.bottom:
        sub     dx, cx
        jle     .done
        lea     ax, [bx + SpriteSize]   ; AX = the screen column after the last
        test    bx, bx
        jns     .left
        sub     si, bx
        xor     bx, bx
.left:  cmp     ax, SCREEN_WIDTH
        jle     .right
        mov     ax, SCREEN_WIDTH
.right: sub     ax, bx
        jle     .done
        call    XyConvert
        mov     cx, ax
        mov     bp, SpriteSize
        call    CopyMasked
.done:  popa
        ret

; SelectPose
; Out: FS = the ImageArray of the present pose
SelectPose:
        push    bx
        imul    bx, [Pose], 2
        mov     fs, [ImageArray + bx]
        pop     bx
        ret

; DrawBeads: joins two points with a string of beads, along which a glint runs.
; In:  BX, CX = column and row of one end; SI, DX = of the other; AL = colour
DrawBeads:
.count  equ     16
        pusha
        sub     si, bx
        sub     dx, cx
        shl     bx, 4                   ; count in sixteenths of a pixel
        shl     cx, 4
        mov     bp, .count
.bead:  add     bx, si
        add     cx, dx
        pusha
        add     bp, [millicount]
        test    bp, 7
        jnz     .draw
        mov     al, WHITE
.draw:  sar     bx, 4
        sar     cx, 4
        cmp     bx, SCREEN_WIDTH        ; unsigned, so negative is outside too
        jae     .next
        cmp     cx, FieldHeight
        jae     .next
        call    XyConvert
        mov     [es:di], al
        mov     byte [es:di + SCREEN_WIDTH], DARK_STEEL - 1
.next:  popa
        dec     bp
        jnz     .bead
        popa
        ret
