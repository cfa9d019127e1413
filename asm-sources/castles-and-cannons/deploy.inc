; The deploy phase: new cannons go up inside the walls.

FIRST_CANNONS   equ 3                   ; later, one more than the player has castles
CANNON_LIFE     equ 3                   ; hits that destroy it

        section .text
proc BeginDeploying, player
        mov     esi, [ebp+.player]
        mov     eax, FIRST_CANNONS
        cmp     dword [Round], 1
        je      .give
        mov     eax, [esi+Player.Castles]
        inc     eax
.give:  mov     [esi+Player.ToPlace], eax
        invoke  OfferCannonSite, esi
endproc

; Returns 1 if a cannon with its top left at (X, Y) would be on free, enclosed land.
proc _BoundaryInRegion, X, Y
        mov     ebx, 3                  ; bit 0 is the corner's column, and bit 1 its row
.corner:
        mov     ecx, ebx
        mov     edx, ebx
        and     ecx, 1
        shr     edx, 1
        add     ecx, [ebp+.X]
        add     edx, [ebp+.Y]
        call    CellAt
        cmp     byte [eax+Cell.Object], LAST_FREE
        ja      .no
        cmp     byte [eax+Cell.Enclosed], 0
        je      .no
        dec     ebx
        jns     .corner
        mov     eax, 1
        jmp     .return
.no:    xor     eax, eax
endproc

; Returns the player's first cell that has room for a cannon, or 0.
proc FindCannonSite, player
        mov     esi, [ebp+.player]
        for_each_cell edi
        cmp     byte [edi+Cell.Enclosed], 0
        je      .next
        unless_owned_next edi, esi
        movzx   ecx, byte [edi+Cell.X]
        movzx   edx, byte [edi+Cell.Y]
        invoke  _BoundaryInRegion, ecx, edx
        test    eax, eax
        mov     eax, edi
        jnz     .return
.next:  end_for
        xor     eax, eax
endproc

; Puts the cursor where there is room. If there is none, the player has finished.
proc OfferCannonSite, player
        mov     esi, [ebp+.player]
        invoke  FindCannonSite, esi
        test    eax, eax
        jz      .full
        invoke  MoveCursorTo, esi, eax
        jmp     .return
.full:  mov     dword [esi+Player.ToPlace], 0
endproc

proc DeployCannon, player
        mov     esi, [ebp+.player]
        cmp     dword [esi+Player.ToPlace], 0
        je      .return
        invoke  _BoundaryInRegion, [esi+Player.X], [esi+Player.Y]
        test    eax, eax
        jnz     .place
        play    InvalidSound
        jmp     .return
.place: cell_at [esi+Player.X], [esi+Player.Y]
        mov     byte [eax+Cell.Life], CANNON_LIFE
        invoke  FillSquare, eax, CANNON, PART
        call    CountHoldings
        play    PlaceSound
        dec     dword [esi+Player.ToPlace]
        invoke  OfferCannonSite, esi
endproc

proc DrawDeployer, player
        mov     esi, [ebp+.player]
        cmp     dword [esi+Player.ToPlace], 0
        je      .return
        invoke  _DrawDeployCursor, [_ScreenBuf], [esi+Player.X], [esi+Player.Y], \
                [esi+Player.CursorImage]
        imul    ecx, [esi+Player.X], CELL_PIXELS
        imul    edx, [esi+Player.Y], CELL_PIXELS
        add     ecx, 2 * CELL_PIXELS
        sub     edx, CELL_PIXELS / 2
        invoke  DrawText, PlainText, ecx, edx, "%d", [esi+Player.ToPlace]
endproc
