; The map, and which parts of it the walls enclose.

ROW_BYTES       equ MAP_COLUMNS * Cell_size

        section .data
OffMap:         db WATER                ; stands for every cell beyond the edge
                times Cell_size - 1 db 0
Neighbours      dd -1,-1,  0,-1,  1,-1,  -1,0,  1,0,  -1,1,  0,1,  1,1

        section .bss
FloodStack      resd MAP_CELLS

        section .text
; In: ECX = column, EDX = row. Out: EAX = the cell. Keeps the other registers.
CellAt:
        cmp     ecx, MAP_COLUMNS
        jae     .off
        cmp     edx, MAP_ROWS
        jae     .off
        imul    eax, edx, MAP_COLUMNS
        add     eax, ecx
        imul    eax, Cell_size
        add     eax, Map
        ret
.off:   mov     eax, OffMap
        ret

; Puts the cell at a column and a row in EAX.
%macro cell_at 2
        mov     ecx, %1
        mov     edx, %2
        call    CellAt
%endmacro

; Goes on to .next unless a cell is on a player's bank.
%macro unless_owned_next 2              ; cell, player
        mov     al, [%1+Cell.Side]
        cmp     al, [%2+Player.Side]
        jne     .next
%endmacro

proc MoveCursorTo, player, cell
        mov     esi, [ebp+.player]
        mov     edi, [ebp+.cell]
        movzx   eax, byte [edi+Cell.X]
        mov     [esi+Player.X], eax
        movzx   eax, byte [edi+Cell.Y]
        mov     [esi+Player.Y], eax
endproc

proc LoadMap, rows
        clear   Map, Cell_size * MAP_CELLS
        mov     esi, [ebp+.rows]
        xor     ebx, ebx                ; BL = column, BH = row
        for_each_cell edi
        mov     [edi+Cell.X], bl
        mov     [edi+Cell.Y], bh
        cmp     bl, HALF_COLUMNS
        setb    [edi+Cell.Side]
        lodsb
        cmp     al, '~'
        jne     .tree
        mov     byte [edi+Cell.Object], WATER
.tree:  cmp     al, 'T'
        jne     .castle
        mov     byte [edi+Cell.Object], TREE
.castle:
        cmp     al, 'C'
        jne     .next
        invoke  FillSquare, edi, CASTLE, PART
.next:  inc     bl
        cmp     bl, MAP_COLUMNS
        jb      .sameRow
        mov     bl, 0
        inc     bh
.sameRow:
        end_for
endproc

; Sets the four cells of which one is the top left.
proc FillSquare, cell, object, others
        mov     edi, [ebp+.cell]
        mov     eax, [ebp+.object]
        mov     [edi+Cell.Object], al
        mov     eax, [ebp+.others]
  %assign corner 1
  %rep 3
        mov     [edi+(corner & 1)*Cell_size+(corner >> 1)*ROW_BYTES+Cell.Object], al
        mov     [edi+(corner & 1)*Cell_size+(corner >> 1)*ROW_BYTES+Cell.Anchor], edi
    %assign corner corner + 1
  %endrep
endproc

; Clears away the rubble and the wrecks of the last battle.
proc SweepMap
        for_each_cell esi
        cmp     byte [esi+Cell.Object], WRECK
        jne     .rubble
        invoke  FillSquare, esi, EMPTY, EMPTY
.rubble:
        cmp     byte [esi+Cell.Object], RUBBLE
        jne     .next
        mov     byte [esi+Cell.Object], EMPTY
.next:  end_for
endproc

; Marks the cell in EAX as open country, and puts it on the stack at EDI, unless it is
; a wall or is marked already.
%macro flood_cell 0
        cmp     byte [eax+Cell.Enclosed], 0
        je      %%done
        mov     byte [eax+Cell.Enclosed], 0
        stosd
%%done:
%endmacro

; Floods the map from its edges, diagonally too. What stays dry is enclosed.
proc FindEnclosures
        mov     edi, FloodStack
        for_each_cell eax
        cmp     byte [eax+Cell.Object], WALL
        setne   [eax+Cell.Enclosed]
        movzx   ecx, byte [eax+Cell.X]
        movzx   edx, byte [eax+Cell.Y]
        dec     ecx
        dec     edx
        cmp     ecx, MAP_COLUMNS - 2
        jae     .edge
        cmp     edx, MAP_ROWS - 2
        jb      .next
.edge:  flood_cell
.next:  end_for

.flood: cmp     edi, FloodStack
        je      .count
        sub     edi, 4
        mov     ebx, [edi]
        for_each esi, Neighbours, 8, 8
        movzx   ecx, byte [ebx+Cell.X]
        movzx   edx, byte [ebx+Cell.Y]
        add     ecx, [esi]
        add     edx, [esi+4]
        call    CellAt
        flood_cell
        end_for
        jmp     .flood
.count: call    CountHoldings
endproc

; Counts each player's enclosed cells, castles and cannons.
proc CountHoldings
        xor     eax, eax
        for_each_player edi
        mov     [edi+Player.Territory], eax
        mov     [edi+Player.Castles], eax
        mov     [edi+Player.Cannons], eax
        end_for
        for_each_cell esi
        cmp     byte [esi+Cell.Enclosed], 0
        je      .next
        movzx   edi, byte [esi+Cell.Side]
        imul    edi, Player_size
        inc     dword [Players+edi+Player.Territory]
        cmp     byte [esi+Cell.Object], CASTLE
        jne     .cannon
        inc     dword [Players+edi+Player.Castles]
.cannon:
        cmp     byte [esi+Cell.Object], CANNON
        jne     .next
        inc     dword [Players+edi+Player.Cannons]
.next:  end_for
endproc
