; The rebuild phase: blocks of wall, one after another, until the time is up.

        section .text
proc BeginRebuilding, player
        mov     esi, [ebp+.player]
        mov     dword [esi+Player.ToPlace], 1   ; there is always another block
        invoke  DealBlock, esi
        invoke  MoveCursorTo, esi, [esi+Player.Home]
endproc

proc PlaceBlock, player
        mov     esi, [ebp+.player]
        invoke  _BlockInRegion, [esi+Player.X], [esi+Player.Y], [esi+Player.Block]
        test    eax, eax
        jnz     .place
        play    InvalidSound
        jmp     .return
.place: for_each_square [esi+Player.Block], [esi+Player.X], [esi+Player.Y]
        call    CellAt
        mov     byte [eax+Cell.Object], WALL
        end_for_each_square
        play    PlaceSound
        invoke  DealBlock, esi
        mov     ebx, [esi+Player.Castles]
        call    FindEnclosures
        cmp     [esi+Player.Castles], ebx
        jbe     .return
        play    ClaimSound
endproc

proc TurnBlock, player
        mov     esi, [ebp+.player]
        invoke  RotateBlock, [esi+Player.Block]
        mov     [esi+Player.Block], eax
endproc

proc DrawBuilder, player
        mov     esi, [ebp+.player]
        invoke  _DrawBlock, [_ScreenBuf], [esi+Player.X], [esi+Player.Y], [esi+Player.Block], \
                [esi+Player.BlockImage]
endproc
