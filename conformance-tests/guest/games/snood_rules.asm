; Snood's own routines, against the rules of its design.
%include "../test.inc"
%include "real.inc"
%include "parts.asm"

; A piece's location, by its row and its place in that row, under a ceiling of even height.
%define Spot(row, place) ((row) * 20 + 1 + ((row) & 1) + 2 * (place))
%define Cell(row, place) byte [GameBoard + Spot(row, place)]

; Put colour, row, place
%macro Put 3
        mov     dl, %1
        mov     di, Spot(%2, %3)
        call    PutPiece
        mov     si, di
%endmacro

Main:   call    Dealing
        call    Dropping
        call    Matching
        call    Flight
        done

Fail:
LeaveGame:
        jmp     ExitWithMessage

Empty:  mov     word [FilledRows], 0
        jmp     GenerateGameBoard

Dealing:
        mov     word [FilledRows], 2
        call    GenerateGameBoard
        expect  word [GameBoard + 19], WALL << 8 | WALL, "two walls begin a row"
        expect_range Cell(0, 0), REDL, WHITEL, "an even row starts at the wall"
        expect  byte [GameBoard + 21], BACK, "an odd row is indented by half a piece"
        expect  byte [GameBoard + 38], BACK, "at both ends"
        mov     al, Cell(1, 7)
        inc     al
        expect  byte [GameBoard + 37], al, "a right half follows its left half"
        expect  Cell(2, 0), BACK, "the rest is background"
        call    CollectColours
        expect  bx, 1 << REDL | 1 << GREENL | 1 << BLUEL | 1 << WHITEL, "all four colours come"
        call    Empty
        Put     BLUEL, 0, 0
        call    SurveyBoard
        call    CollectColours
        expect  bx, 1 << BLUEL, "only colours on the board come"
        ret

CollectColours:
        xor     bx, bx
        mov     cx, 100
.piece: call    RandomPiece
        bts     bx, dx
        loop    .piece
        ret

Dropping:
        call    Empty
        Put     REDL, 0, 0
        mov     di, Spot(0, 8)
        call    Move
        expect  word [GameBoard + si], BACK << 8 | BACK, "Move leaves background"
        expect  word [GameBoard + di], REDR << 8 | REDL, "Move takes both halves"
        Put     GREENL, 1, 7
        call    DropAll
        call    DropAll
        expect  Cell(2, 8), REDL, "two drops take the top row down two"
        expect  Cell(3, 7), GREENL, "and the next, still staggered"
        expect  byte [GameBoard + 1], BRICK, "bricks fill the top row"
        expect  byte [GameBoard + 38], BRICK, "and the second"
        expect  byte [GameBoard + 39], WALL, "between the walls"
        ret

Matching:
        call    Empty
        Put     REDL, 0, 3
        Put     BLUEL, 0, 4
        Put     REDL, 0, 6
        Put     REDL, 1, 3
        call    DeleteBlocks
        expect  Cell(1, 3), REDL, "two do not vanish"
        Put     GREENL, 2, 3
        Put     WHITEL, 1, 4
        Put     REDL, 2, 4
        Put     REDL, 3, 4
        call    DeleteBlocks
        expect  word [Matched], 4, "a chain is followed to its end"
        expect  Cell(0, 3), BACK, "its far end is gone"
        expect  Cell(0, 6), REDL, "a red that does not touch stays"
        expect  word [Fallen], 1, "one piece hung from it"
        expect  Cell(2, 3), BACK, "and has fallen"
        expect  Cell(1, 4), WHITEL, "a piece with another hold stays"

        call    Empty
        Put     REDL, 0, 7
        Put     REDL, 0, 8
        Put     REDL, 1, 0
        call    DeleteBlocks
        expect  word [Matched], 0, "a group does not reach through the walls"
        Put     REDL, 0, 6
        call    DeleteBlocks
        expect  word [Matched], 3, "three vanish"
        ret

; Fly: BL = angle; returns SI = where the piece rests
Fly:    mov     [Angle], bl
        call    StartFlight
.step:  call    StepPiece
        mov     si, di
        test    al, al
        jz      .step
        ret

Flight: mov     byte [CurrentPiece], BLUEL
        mov     byte [Angle], 9
        call    StartFlight
        mov     word [Time], 10
        call    GetRealPosition
        expect  ah, 72 + 14, "20 pixels at 45 degrees go 14 across"
        expect  al, 186 - 14, "and 14 up"
        mov     word [Time], 50
        call    Bounce
        call    GetRealPosition
        expect  byte [Angle], 1, "a bounce mirrors the angle"
        expect  ah, 136 - 7, "7 pixels past the wall becomes 7 before it"

        xor     bx, bx
.angle: call    Empty
        call    Fly
        movzx   ax, byte [.landings + bx]
        expect  si, ax, "where each angle meets the ceiling"
        inc     bx
        cmp     bx, 11
        jb      .angle
        expect  word [GameBoard + si], BLUER << 8 | BLUEL, "the piece is put on the board"

        call    Empty
        call    DropAll
        mov     bl, 5
        call    Fly
        expect  si, 20 + 9, "bricks stop a piece"
        call    Fly
        expect  si, 40 + 10, "a piece rests under another, half a piece aside"
        ret

; By trigonometry: 179 pixels up, folded between walls 128 apart.
.landings db    3, 15, 7, 1, 5, 9, 13, 17, 11, 3, 15
