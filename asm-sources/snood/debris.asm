; Pieces that have left the board, and are seen to pop or to fall.

MaxDebris       equ PiecesPerRow * (FatalRow + 1)
PopFrames       equ 6                   ; for each picture of a pop
Gravity         equ 3                   ; sixteenths of a pixel a frame, each frame
FloorY          equ NumRows * CellHeight - CellHeight / 2

struc Debris
  .piece        resb 1                  ; its left half; 0 if this entry is free
  .face         resb 1                  ; FACE_POP or FACE_SCARED
  .x            resw 1
  .y            resw 1                  ; in sixteenths of a pixel
  .speed        resw 1                  ; of a fall; or the age of a pop
endstruc

section .bss

DebrisTable     resb Debris_size * MaxDebris
DebrisEnd:
DebrisShown     resb 1                  ; how many the last frame had

section .text

; AddDebris
; In:  SI = location of a piece that is about to be removed, AH = FACE_POP or FACE_SCARED
AddDebris:
        pusha
        mov     di, DebrisTable
.find:  cmp     byte [di + Debris.piece], 0
        je      .found
        add     di, Debris_size
        cmp     di, DebrisEnd
        jb      .find
        jmp     .done
.found: mov     al, [GameBoard + si]
        mov     [di + Debris.piece], al
        mov     [di + Debris.face], ah
        call    CentreOf
        shl     cx, 4
        mov     [di + Debris.x], bx
        mov     [di + Debris.y], cx
        mov     word [di + Debris.speed], 0
        cmp     ah, FACE_POP
        je      .done
        and     si, 7                   ; each gives a different little hop first
        imul    si, -3
        mov     [di + Debris.speed], si
.done:  popa
        ret

; DrawDebris: moves it all on by a frame, and draws it.
DrawDebris:
        pusha
        mov     byte [DebrisShown], 0
        mov     di, DebrisTable
.entry: cmp     byte [di + Debris.piece], 0
        je      .next
        cmp     byte [di + Debris.face], FACE_POP
        je      .pop
        add     word [di + Debris.speed], Gravity
        mov     ax, [di + Debris.speed]
        add     [di + Debris.y], ax
        cmp     word [di + Debris.y], FloorY << 4
        jg      .gone
        mov     ah, FACE_SCARED
        jmp     .draw
.pop:   inc     word [di + Debris.speed]
        mov     ax, [di + Debris.speed]
        mov     cl, PopFrames
        div     cl
        add     al, FACE_POP
        cmp     al, NumFaces
        jae     .gone
        mov     ah, al
.draw:  mov     al, [di + Debris.piece]
        mov     bx, [di + Debris.x]
        mov     cx, [di + Debris.y]
        sar     cx, 4
        call    DrawLoosePiece
        inc     byte [DebrisShown]
        jmp     .next
.gone:  mov     byte [di + Debris.piece], 0
.next:  add     di, Debris_size
        cmp     di, DebrisEnd
        jb      .entry
        popa
        ret

; LetDebrisSettle: shows frames until none is left.
LetDebrisSettle:
        call    DrawScene
        call    ShowFrame
        cmp     byte [DebrisShown], 0
        jne     LetDebrisSettle
        ret
