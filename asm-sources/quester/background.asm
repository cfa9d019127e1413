; The sky: two bitmaps side by side that scroll round for ever, and dust that flies past them.

NumSpecks       equ 24

section .data

BackFile        db "BACK"
BackSectorDigit db "1"
BackHalfLetter  db "A.BMP", 0

section .bss

BackStart       resw 1                  ; the screen's first column: 0 to 319 in back1, then back2
Specks          resw NumSpecks          ; screen addresses

section .text

; LoadBack: loads the sector's two bitmaps into back1 and back2.
LoadBack:
        pusha
        mov     al, [Sector]
        add     al, "1"
        mov     [BackSectorDigit], al
        mov     dx, BackFile
        mov     byte [BackHalfLetter], "A"
        mov     ax, [back1]
        call    LoadPicture
        mov     byte [BackHalfLetter], "B"
        mov     ax, [back2]
        call    LoadPicture
        mov     word [BackStart], 0
        mov     si, Specks
.speck: call    Random320Num
        mov     bx, cx
        mov     cx, FieldHeight
        call    RandomNum
        call    XyConvert
        mov     [si], di
        add     si, 2
        cmp     si, Specks + 2 * NumSpecks
        jb      .speck
        popa
        ret

; ScrollBackground: moves the sky on by one column.
ScrollBackground:
        inc     word [BackStart]
        cmp     word [BackStart], 2 * SCREEN_WIDTH
        jb      .done
        mov     word [BackStart], 0
.done:  ret

; DrawBackground: fills the field with the end of one bitmap and the start of the other.
DrawBackground:
        pusha
        mov     ax, [back1]
        mov     bx, [back2]
        mov     si, [BackStart]
        cmp     si, SCREEN_WIDTH
        jb      .first
        sub     si, SCREEN_WIDTH
        xchg    ax, bx
.first: mov     fs, ax
        xor     di, di
        mov     cx, SCREEN_WIDTH
        sub     cx, si
        mov     dx, FieldHeight
        call    CopyRectangle
        mov     fs, bx
        mov     di, cx
        mov     cx, si
        xor     si, si
        call    CopyRectangle
        popa
        ret

; DrawDust: moves and draws the specks. Near ones are faster, longer and brighter. One that leaves
; at the left comes back a row higher at the right, as a screen address does.
DrawDust:
        pusha
        mov     bx, 2 * (NumSpecks - 1)
        mov     dx, 1
.speck: mov     cx, bx
        shr     cx, 1
        and     cx, 3
        mov     al, DARK_STEEL - 1
        sub     al, cl
        cmp     al, STEEL
        jae     .move
        mov     al, SKY
.move:  inc     cx
        mov     di, [Specks + bx]
        sub     di, cx
        jnc     .draw
        add     di, FieldHeight * SCREEN_WIDTH
.draw:  mov     [Specks + bx], di
        call    FillRectangle
        sub     bx, 2
        jns     .speck
        popa
        ret
