; The board and its rules. A location is the index in GameBoard of a piece's left cell.

SmallestGroup   equ 3
NumNeighbours   equ 6

section .data

Neighbours      dw -2, 2, -RowCells - 1, -RowCells + 1, RowCells - 1, RowCells + 1

section .bss

                resb RowCells + 2       ; walls, for the top row's neighbours to be
GameBoard       resb BoardCells
Marked          resb BoardCells
Ceiling         resw 1                  ; rows of bricks
FilledRows      resw 1                  ; with which a board starts
ColoursInPlay   resw 1                  ; bit REDL is set if a red piece is on the board, and so on
Matched         resw 1                  ; pieces that DeleteBlocks removed as a group,
Fallen          resw 1                  ; and because they hung from it

section .text

; GenerateGameBoard: walls, FilledRows rows of random pieces, and background.
GenerateGameBoard:
        pusha
        mov     word [Ceiling], 0
        mov     word [ColoursInPlay], 0FFFFh
        xor     si, si
        xor     bx, bx
.row:   mov     byte [GameBoard + si], WALL
        mov     byte [GameBoard + si + RowCells - 1], WALL
        mov     al, BACK
        call    FillRow
        cmp     bx, [FilledRows]
        jae     .next
        mov     di, bx
        and     di, 1                   ; odd rows are indented, and so one piece short
        mov     cx, PiecesPerRow
        sub     cx, di
        add     di, si
        inc     di
.piece: call    RandomPiece
        call    PutPiece
        add     di, 2
        loop    .piece
.next:  add     si, RowCells
        inc     bx
        cmp     bx, NumRows
        jb      .row
        popa
        ret

; FillRow: fills a row between its walls.
; In:  SI = start of the row, AL = BACK or BRICK
FillRow:
        push    bx
        mov     bx, RowCells - 2
.cell:  mov     [GameBoard + si + bx], al
        dec     bx
        jnz     .cell
        pop     bx
        ret

; PutPiece
; In:  DI = location, DL = the piece's left half
PutPiece:
        mov     [GameBoard + di], dl
        mov     [GameBoard + di + 1], dl
        inc     byte [GameBoard + di + 1]
        ret

; IsPiece
; In:  SI = index of a cell
; Out: ZF set if it is the left half of a piece
IsPiece:
        cmp     byte [GameBoard + si], REDL
        jb      .done
        test    byte [GameBoard + si], 1
.done:  ret

; RandomPiece: picks among the colours that are in play, so that every shot can be of use.
; Out: DX = the piece's left half
RandomPiece:
        push    eax
.pick:  mov     eax, NumColours
        call    RandomBelow
        lea     dx, [REDL + eax * 2]
        bt      [ColoursInPlay], dx
        jnc     .pick
        pop     eax
        ret

; SurveyBoard: sets ColoursInPlay.
; Out: AX = the number of the row below the lowest piece; 0 if the board is clear
SurveyBoard:
        push    dx
        push    si
        mov     word [ColoursInPlay], 0
        xor     ax, ax
        xor     si, si
.cell:  call    IsPiece
        jnz     .next
        movzx   dx, byte [GameBoard + si]
        bts     [ColoursInPlay], dx
        lea     ax, [si + RowCells]
.next:  inc     si
        cmp     si, BoardCells
        jb      .cell
        mov     dl, RowCells
        div     dl
        cbw
        pop     si
        pop     dx
        ret

; Move: moves a piece, and leaves background behind. The caller sees that there is room.
; In:  SI = old location, DI = new location
Move:
        push    ax
        mov     ax, BACK << 8 | BACK
        xchg    ax, [GameBoard + si]
        mov     [GameBoard + di], ax
        pop     ax
        ret

; DropRow: moves the pieces of a row into the row below.
; In:  SI = start of the row
DropRow:
        pusha
        mov     cx, RowCells
.cell:  call    IsPiece
        jnz     .next
        lea     di, [si + RowCells]
        call    Move
.next:  inc     si
        loop    .cell
        popa
        ret

; DropAll: moves every row down, lowest first, and fills the gap at the top with bricks.
DropAll:
        pusha
        imul    di, [Ceiling], RowCells
        mov     si, FatalRow * RowCells
.row:   sub     si, RowCells
        call    DropRow
        cmp     si, di
        ja      .row
        mov     al, BRICK
        call    FillRow
        inc     word [Ceiling]
        popa
        ret

; DeleteBlocks: removes the new piece's group if it has three or more, and all that hung from it.
; In:  SI = location of the new piece
; Out: Matched, Fallen
DeleteBlocks:
        pusha
        mov     word [Matched], 0
        mov     word [Fallen], 0
        call    ClearMarks
        movzx   ax, byte [GameBoard + si]
        xor     dx, dx
        bts     dx, ax
        xor     cx, cx
        call    MarkGroup
        cmp     cx, SmallestGroup
        jb      .done
        mov     ax, FACE_POP << 8 | 1
        call    Sweep
        mov     [Matched], cx

        call    ClearMarks
        mov     dx, 1 << REDL | 1 << GREENL | 1 << BLUEL | 1 << WHITEL
        imul    si, [Ceiling], RowCells
        lea     di, [si + RowCells]
.top:   call    MarkGroup
        inc     si
        cmp     si, di
        jb      .top
        mov     ax, FACE_SCARED << 8 | 0
        call    Sweep
        mov     [Fallen], cx
.done:  popa
        ret

; MarkGroup: marks a piece and, by recursion, all that it reaches through pieces of some colours.
; In:  SI = location, DX = a bit for the left half of each colour
; Out: CX = increased by the number marked
MarkGroup:
        push    bx
        movzx   bx, byte [GameBoard + si]
        bt      dx, bx
        jnc     .done
        cmp     byte [Marked + si], 0
        jne     .done
        mov     byte [Marked + si], 1
        inc     cx
        mov     bx, 2 * (NumNeighbours - 1)
.neighbour:
        push    si
        add     si, [Neighbours + bx]
        call    MarkGroup
        pop     si
        sub     bx, 2
        jns     .neighbour
.done:  pop     bx
        ret

ClearMarks:
        push    bx
        mov     bx, BoardCells - 1
.cell:  mov     byte [Marked + bx], 0
        dec     bx
        jns     .cell
        pop     bx
        ret

; Sweep: takes the marked pieces off the board, or the unmarked ones.
; In:  AL = 1 for the marked or 0 for the others, AH = the face that they leave with
; Out: CX = how many
Sweep:
        push    si
        xor     cx, cx
        xor     si, si
.cell:  call    IsPiece
        jnz     .next
        cmp     [Marked + si], al
        jne     .next
        call    AddDebris
        mov     word [GameBoard + si], BACK << 8 | BACK
        inc     cx
.next:  inc     si
        cmp     si, BoardCells
        jb      .cell
        pop     si
        ret

; CentreOf
; In:  SI = location
; Out: BX, CX = X and Y of the middle of a piece there
CentreOf:
        push    ax
        mov     ax, si
        mov     bl, RowCells
        div     bl
        movzx   bx, ah
        imul    bx, CellWidth           ; the wall's cell makes up for the piece's left half
        movzx   cx, al
        imul    cx, CellHeight
        add     cx, CellHeight / 2
        pop     ax
        ret

; LocationAt
; In:  AH, AL = X and Y
; Out: DI = the nearest location in that row
LocationAt:
        push    ax
        push    bx
        push    cx
        movzx   bx, ah
        mov     ah, 0
        mov     cl, CellHeight
        div     cl
        cbw
        imul    di, ax, RowCells
        sub     ax, [Ceiling]
        and     ax, 1                   ; AX = 1 in an indented row
        imul    cx, ax, CellWidth
        sub     bx, cx
        shr     bx, 4                   ; pieces from the left
        mov     cx, PiecesPerRow - 1
        sub     cx, ax
        cmp     bx, cx
        jbe     .within
        mov     bx, cx
.within:
        add     di, ax
        add     di, bx
        lea     di, [di + bx + 1]
        pop     cx
        pop     bx
        pop     ax
        ret
