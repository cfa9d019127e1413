; The blocks of wall. A block is nine bits, one for each square of three by three, from the
; top left (bit 8) to the bottom right (bit 0).

BLOCK_SQUARES   equ 9

        section .data
BlockArray:                             ; the small ones come up more often
        dw      000_010_000b, 000_010_000b, 000_010_000b
        dw      000_011_000b, 000_011_000b, 000_011_000b
        dw      000_111_000b, 000_111_000b
        dw      010_011_000b, 010_011_000b, 010_011_000b
        dw      010_111_000b, 100_111_000b, 001_111_000b
        dw      110_011_000b, 011_110_000b
        dw      101_111_000b, 010_111_010b
BLOCK_KINDS     equ ($ - BlockArray) / 2

; By bit: the square's column and row from the middle, and its bit after a quarter turn.
SquareColumns   dd 1, 0, -1,  1, 0, -1,  1, 0, -1
SquareRows      dd 1, 1, 1,   0, 0, 0,   -1, -1, -1
TurnedBits      dd 2, 5, 8,   1, 4, 7,   0, 3, 6

; A loop over the squares of a block whose middle is at (x, y), with each one's column in
; ECX and its row in EDX. It counts in EBX.
%macro for_each_square 3                ; block, x, y
  %push for_each_square
        mov     ebx, BLOCK_SQUARES - 1
%$top:  mov     eax, %1
        bt      eax, ebx
        jnc     %$next
        mov     ecx, [SquareColumns+ebx*4]
        mov     edx, [SquareRows+ebx*4]
        add     ecx, %2
        add     edx, %3
%endmacro

%macro end_for_each_square 0
%$next: dec     ebx
        jns     %$top
  %pop
%endmacro

        section .text
; Returns a block turned clockwise by a quarter.
proc RotateBlock, Block
        xor     eax, eax
        mov     edx, [ebp+.Block]
        mov     ecx, BLOCK_SQUARES - 1
.square:
        bt      edx, ecx
        jnc     .next
        mov     ebx, [TurnedBits+ecx*4]
        bts     eax, ebx
.next:  dec     ecx
        jns     .square
endproc

; Returns 1 if every square of a block lies on free land, or else 0.
proc _BlockInRegion, X, Y, Block
        for_each_square [ebp+.Block], [ebp+.X], [ebp+.Y]
        call    CellAt
        cmp     byte [eax+Cell.Object], LAST_FREE
        mov     eax, 0
        ja      .return
        end_for_each_square
        mov     eax, 1
endproc

proc DealBlock, player
        random_below BLOCK_KINDS
        movzx   eax, word [BlockArray+eax*2]
        mov     esi, [ebp+.player]
        mov     [esi+Player.Block], eax
endproc
