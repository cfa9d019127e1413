; Weapons, damage, and the booty that is left over.

FIRE_GUN        equ KEY_SPACE           ; the keypresses of _FireWeapon
FIRE_LASER      equ KEY_Z
FIRE_MISSILE    equ KEY_X
MISSILE_RELOAD  equ 30
HOMING_RANGE    equ 420
HOMING_SHIFT    equ 4
ANGER_TIME      equ 15 * FRAME_RATE
WANTED_TIME     equ 60 * FRAME_RATE
ARMOUR_STEP     equ 50                  ; hull that each armour upgrade adds

        section .text
; Creates the weapon for a keypress in front of a ship. It has the ship's velocity, and its
; own speed on top in the direction that the ship faces.
proc _FireWeapon, object, keypress
        mov     esi, [ebp+.object]
        cmp     dword [esi+Object.Reload], 0
        jne     .return
        invoke  ChooseWeapon, esi, [ebp+.keypress]
        test    eax, eax
        jz      .return
        mov     edi, eax
        kind_of ebx, esi
        imul    eax, [ebx+Kind.Radius], PIXEL
        invoke  VectorOf, [esi+Object.Angle], eax
        add     eax, [esi+Object.X]
        add     edx, [esi+Object.Y]
        invoke  NewObject, edi, eax, edx
        test    eax, eax
        jz      .return
        mov     edi, eax
        copy    [edi+Object.IsOurs], [esi+Object.IsOurs]
        copy    [edi+Object.Angle], [esi+Object.Angle]
        copy    [edi+Object.VelX], [esi+Object.VelX]
        copy    [edi+Object.VelY], [esi+Object.VelY]
        invoke  TopSpeed, edi
        invoke  Accelerate, edi, [edi+Object.Angle], eax
endproc

; Returns the kind of shot for a keypress and starts the reload, or 0 if the ship has none.
proc ChooseWeapon, ship, keypress
        mov     esi, [ebp+.ship]
        kind_of ebx, esi
        mov     ecx, [ebx+Kind.Time]
        cmp     dword [ebp+.keypress], FIRE_MISSILE
        je      .missile
        mov     eax, KIND_PLASMA
        cmp     esi, OurShip
        jne     .chosen
        cmp     dword [ebp+.keypress], FIRE_LASER
        je      .laser
        play    GunSound
        mov     eax, KIND_BULLET
        jmp     .chosen
.laser: mov     eax, [LaserLevel]
        test    eax, eax
        jz      .return
        play    LaserSound
        mov     eax, KIND_LASER
        jmp     .chosen
.missile:
        mov     ecx, MISSILE_RELOAD
        mov     eax, KIND_TORPEDO
        cmp     esi, OurShip
        jne     .launch
        mov     eax, [Missiles]
        test    eax, eax
        jz      .return
        dec     dword [Missiles]
        mov     eax, KIND_MISSILE
.launch:
        play    MissileSound
.chosen:
        mov     [esi+Object.Reload], ecx
endproc

; A missile turns towards the nearest ship of the other side.
proc Home, missile
        mov     esi, [ebp+.missile]
        invoke  NearestFoe, esi
        test    eax, eax
        jz      .fly
        invoke  BearingOf, esi, eax
        sub     eax, [esi+Object.Angle]
        movsx   eax, al
        clamp   eax, -TURN_RATE, TURN_RATE
        add     [esi+Object.Angle], al
.fly:   invoke  SlowDown, esi, HOMING_SHIFT
        invoke  TopSpeed, esi
        shr     eax, HOMING_SHIFT
        invoke  Accelerate, esi, [esi+Object.Angle], eax
        invoke  Age, esi
endproc

proc NearestFoe, missile
        locals  nearest
        mov     dword [ebp+.nearest], 0
        mov     esi, [ebp+.missile]
        mov     ebx, HOMING_RANGE
        for_each edi, Objects, MAX_OBJECTS, Object_size
        mov     eax, [edi+Object.Kind]
        dec     eax
        cmp     eax, KIND_GALLEON       ; the ships are the first kinds
        jae     .next
        mov     eax, [edi+Object.IsOurs]
        cmp     eax, [esi+Object.IsOurs]
        je      .next
        invoke  DistanceBetween, esi, edi
        cmp     eax, ebx
        jae     .next
        mov     ebx, eax
        mov     [ebp+.nearest], edi
.next:  end_for
        mov     eax, [ebp+.nearest]
endproc

; The player has shot something. If it was an honest ship, the navy hears of it.
proc Provoke, victim
        mov     esi, [ebp+.victim]
        mov     dword [esi+Object.Timer], ANGER_TIME
        cmp     dword [esi+Object.Kind], KIND_TRADER
        je      .crime
        cmp     dword [esi+Object.Kind], KIND_NAVY
        jne     .return
.crime: mov     dword [Notoriety], WANTED_TIME
endproc

proc Damage, object, amount
        mov     esi, [ebp+.object]
        kind_of ebx, esi
        cmp     dword [ebx+Kind.Ending], 0
        je      .return
        cmp     esi, OurShip
        jne     .hurt
        play    BumpSound
.hurt:  mov     eax, [ebp+.amount]
        sub     [esi+Object.Hull], eax
        jg      .return
        play    BlastSound
        invoke  Spill, esi, KIND_BLAST, 1
        invoke  [ebx+Kind.Ending], esi
endproc

; Scatters some objects of a kind from where one is. Returns the last, or 0.
proc Spill, object, kind, count
        mov     esi, [ebp+.object]
.one:   invoke  NewObject, [ebp+.kind], [esi+Object.X], [esi+Object.Y]
        test    eax, eax
        jz      .return
        mov     edi, eax
        invoke  SetAdrift, edi
        mov     eax, edi
        dec     dword [ebp+.count]
        jnz     .one
endproc

; Deletes a ship. Another of its kind sets out somewhere far away.
proc Replace, ship
        mov     esi, [ebp+.ship]
        mov     ebx, [esi+Object.Kind]
        invoke  DeleteObject, esi
        invoke  Scatter, ebx
endproc

; The endings of the solids.

proc LoseShip, ship
        mov     dword [OurShip+Object.Hull], 0
        invoke  DeleteObject, OurShip
endproc

proc SinkRaider, ship
        invoke  Spill, [ebp+.ship], KIND_COINS, 2
        random_below 2
        test    eax, eax
        jz      .gone
        invoke  Spill, [ebp+.ship], KIND_SPARES, 1
.gone:  invoke  Replace, [ebp+.ship]
endproc

proc SinkTrader, ship
        mov     ebx, 4
.crate: invoke  Spill, [ebp+.ship], KIND_CRATE, 1
        test    eax, eax
        jz      .gone
        mov     edi, eax
        random_below GOODS
        mov     [edi+Object.Variant], eax
        dec     ebx
        jnz     .crate
.gone:  invoke  Replace, [ebp+.ship]
endproc

proc SinkNavy, ship
        invoke  Spill, [ebp+.ship], KIND_COINS, 3
        invoke  Spill, [ebp+.ship], KIND_SPARES, 1
        invoke  Replace, [ebp+.ship]
endproc

proc SinkGalleon, ship
        invoke  Spill, Prize, KIND_COINS, 8
        invoke  DeleteObject, Prize
        invoke  MakeObject, Prize, KIND_TREASURE, [Prize+Object.X], [Prize+Object.Y]
endproc

proc SplitRock, asteroid
        invoke  Spill, [ebp+.asteroid], KIND_ROCK, 2
        invoke  CrushRock, [ebp+.asteroid]
endproc

proc CrushRock, rock
        random_below 2
        test    eax, eax
        jz      .gone
        invoke  Spill, [ebp+.rock], KIND_CRATE, 1       ; of ore, the first of the goods
.gone:  invoke  DeleteObject, [ebp+.rock]
endproc

; The endings of the pickups. A pickup's Hull is its worth.

proc TakeCoins, pickup
        mov     esi, [ebp+.pickup]
        mov     eax, [esi+Object.Hull]
        add     [Doubloons], eax
        play    CoinSound
        invoke  Announce, "%d doubloons!", eax
endproc

proc TakeCrate, pickup
        call    RoomInHold
        test    eax, eax
        jg      .stow
        play    RefusalSound
        invoke  Announce, "The hold is full."
        jmp     .return
.stow:  mov     esi, [ebp+.pickup]
        mov     ebx, [esi+Object.Variant]
        inc     dword [Hold+ebx*4]
        play    CoinSound
        invoke  Announce, "%s, one ton.", [GoodsNames+ebx*4]
endproc

proc TakeSpares, pickup
        mov     esi, [ebp+.pickup]
        call    FullHull
        mov     ecx, [OurShip+Object.Hull]
        add     ecx, [esi+Object.Hull]
        clamp   ecx, 0, eax
        mov     [OurShip+Object.Hull], ecx
        inc     dword [Missiles]
        play    CoinSound
        invoke  Announce, "Spare parts, and a missile."
endproc

proc TakeTreasure, pickup
        invoke  TakeCoins, [ebp+.pickup]
        play    FanfareSound
        copy    [Destination], [Port]
        mov     dword [TriumphTimer], TRIUMPH_TIME
endproc

proc FullHull
        imul    eax, [ArmourLevel], ARMOUR_STEP
        add     eax, [Kinds+KIND_PLAYER*Kind_size+Kind.Power]
endproc
