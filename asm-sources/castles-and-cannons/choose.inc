; The first phase: each player picks a home castle, and gets a wall around it.

HOME_MARGIN     equ 3                   ; cells from the castle to its wall
HOME_SIZE       equ 2 + 2 * HOME_MARGIN

        section .text
proc BeginChoosing, player
        mov     esi, [ebp+.player]
        mov     dword [esi+Player.ToPlace], 1
        mov     dword [esi+Player.Home], Map
        invoke  NextCastle, esi, 1
endproc

; Moves the choice to the player's next castle (step 1) or the one before (step -1).
proc NextCastle, player, step
        mov     esi, [ebp+.player]
        cmp     dword [esi+Player.ToPlace], 0
        je      .return
        mov     edi, [esi+Player.Home]
        imul    ebx, [ebp+.step], Cell_size
.next:  add     edi, ebx
        cmp     edi, Map
        jae     .notBefore
        add     edi, MAP_CELLS * Cell_size
.notBefore:
        cmp     edi, Map + MAP_CELLS * Cell_size
        jb      .inside
        mov     edi, Map
.inside:
        cmp     byte [edi+Cell.Object], CASTLE
        jne     .next
        unless_owned_next edi, esi
        mov     [esi+Player.Home], edi
        invoke  MoveCursorTo, esi, edi
endproc

proc ChooseCastle, player
        mov     esi, [ebp+.player]
        cmp     dword [esi+Player.ToPlace], 0
        je      .return
        mov     dword [esi+Player.ToPlace], 0
        mov     edi, [esi+Player.Home]
        sub     edi, HOME_MARGIN * (ROW_BYTES + Cell_size)      ; the wall's top left
        mov     ebx, edi
        mov     ecx, HOME_SIZE
.stone: mov     byte [edi+Cell.Object], WALL
        mov     byte [edi+(HOME_SIZE-1)*ROW_BYTES+Cell.Object], WALL
        mov     byte [ebx+Cell.Object], WALL
        mov     byte [ebx+(HOME_SIZE-1)*Cell_size+Cell.Object], WALL
        add     edi, Cell_size
        add     ebx, ROW_BYTES
        loop    .stone
        call    FindEnclosures
        play    ClaimSound
endproc

proc DrawChooser, player
        mov     esi, [ebp+.player]
        cmp     dword [esi+Player.ToPlace], 0
        je      .return
        mov     eax, [_AnimateTick]
        shr     eax, 3
        and     eax, 1
        add     eax, [esi+Player.Side]
        add     eax, [esi+Player.Side]
        invoke  DrawOnCell, [_ScreenBuf], [esi+Player.Home], ChooserImage, eax, \
                -CELL_PIXELS, -CELL_PIXELS
endproc
