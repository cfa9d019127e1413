; The board's measures, and what its cells can hold.
;
; A cell is half as wide as a piece, so that rows can be staggered: a piece is a left cell and a
; right cell. Every row starts and ends with a wall, so two walls side by side begin a new row.
;
;       WALL REDL REDR BLUEL BLUER ... REDL  REDR WALL
;       WALL BACK REDL REDR  BACK  ... BLUER BACK WALL

WALL            equ 0
BACK            equ 1
BRICK           equ 2
REDL            equ 4                   ; a left half is even, and its right half is next
REDR            equ 5
GREENL          equ 6
GREENR          equ 7
BLUEL           equ 8
BLUER           equ 9
WHITEL          equ 10
WHITER          equ 11
NumCellTypes    equ 12
NumColours      equ 4

PiecesPerRow    equ 9                   ; and one fewer in an indented row
RowCells        equ 2 * PiecesPerRow + 2
NumRows         equ 14
FatalRow        equ 11                  ; a piece in this row ends the game
BoardCells      equ RowCells * NumRows

CellWidth       equ 8
CellHeight      equ 14
BoardLeft       equ 12                  ; on the screen
WellWidth       equ 2 * PiecesPerRow * CellWidth

; A flying piece's X and Y are those of its middle, in pixels from the well's top left corner.
ShooterX        equ WellWidth / 2
ShooterY        equ 186
NumAngles       equ 11
StraightUp      equ NumAngles / 2

; The pictures of each piece
FACE_PLAIN      equ 0
FACE_BLINK      equ 1
FACE_SCARED     equ 2
FACE_POP        equ 3                   ; and the two after it
NumFaces        equ 6

MatchPoints     equ 10                  ; for each piece of a group
FallPoints      equ 25                  ; for each piece that hung from it
ClearPoints     equ 1000

; Colours after those of mode13h.inc; SnoodAssets.java puts them there.
GOLD            equ 3
RED             equ 4
PLUM            equ 5
LILAC           equ 6
