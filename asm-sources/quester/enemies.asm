; The seven enemy ships: when they come, how they fly, and what they fire and leave behind.

FreighterIndex  equ EnemyIndex + 4
DefaultPoints   equ 1
ShortestShot    equ 48                  ; an enemy nearer than this holds its fire
CargoOdds       equ 2                   ; against a freighter carrying an upgrade

section .data

; For each ship, the routine that sets its path. It gets BX = offset, and may change AX, CX and SI.
Pilots          dw FlyGunboat, FlyHunter, FlySkimmer, FlyDart, FlyFreighter, FlyWeaver, FlySaucer

; By sector
ExtraSpeed      db 0, SuperSpeed, SuperSpeed
SpawnShift      db 0, 1, 2              ; halvings of the spawn rate
FireOdds        db 110, 70, 40          ; against a gunner firing in a frame

section .text

; SpawnEnemies: gives each absent ship its chance to appear, and sends fuel.
SpawnEnemies:
        pusha
        call    SpawnFuel
        movzx   di, byte [Sector]
        mov     ax, EnemyIndex
        mov     bx, Offset(EnemyIndex)
.enemy: cmp     byte [object + bx + Active], 0
        jne     .next
        mov     dx, [object + bx + SpawnRate]
        mov     cl, [SpawnShift + di]
        shr     dx, cl
        cmp     byte [bossready], 0
        je      .roll
        imul    dx, [object + bx + SpawnRate], EscortRarity
.roll:  mov     cx, dx
        call    Chance
        jnz     .next
        call    SpawnShip
.next:  add     bx, OBJECTTYPE_size
        inc     ax
        cmp     ax, EnemyIndex + NumShipEnemies
        jbe     .enemy
        popa
        ret

; SpawnShip: sends in one enemy ship at a random height. Beside the boss, all of them hunt.
; In:  AX = index
SpawnShip:
        pusha
        call    FindKind
        mov     bx, ax
        call    PlayerIndex
        mov     ah, [si + Kind.strength]
        mov     al, [si + Kind.speed]
        mov     dx, [si + Kind.points]
        cmp     byte [bossready], 0
        jne     .enter
        movzx   di, byte [Sector]
        add     al, [ExtraSpeed + di]
.enter: call    RandomRow
        mov     si, cx
        call    New_Enemy
        cmp     byte [bossready], 0
        je      .done
        mov     word [object + bx + Path], AI
.done:  popa
        ret

; RandomRow
; Out: CX = a row at which a ship is wholly seen
RandomRow:
        call    Random200Num
        imul    cx, 3
        shr     cx, 2
        ret

; New_Enemy: makes an enemy appear at the right edge, flying left.
; In:  BX = offset, AH = strength, AL = speed, SI = row,
;      DX = points, or DefaultPoints to keep those that it has
New_Enemy:
        pusha
        mov     [object + bx + Strength], ah
        mov     [object + bx + Speed], al
        mov     [object + bx + TopSpeed], al
        mov     word [object + bx + Path], LEFT
        cmp     dx, DefaultPoints
        je      .place
        mov     [object + bx + Points], dx
.place: mov     cx, SCREEN_WIDTH
        mov     dx, si
        call    ActivateObject
        popa
        ret

; SpawnFuel: sends a can of fuel once in DelayTillFuel + 1 frames.
SpawnFuel:
        pusha
        test    word [millicount], DelayTillFuel
        jnz     .done
        call    RandomRow
        mov     si, cx
        mov     bx, Offset(FuelIndex)
        mov     ax, FuelStrength << 8 | FuelSpeed
        mov     dx, DefaultPoints
        call    New_Enemy
.done:  popa
        ret

; DropCargo: a freighter may leave an upgrade, and always does if the ship has no option.
; In:  BX = offset of an enemy that has been shot down
DropCargo:
        pusha
        cmp     bx, Offset(FreighterIndex)
        jne     .done
        mov     si, bx
        mov     bx, Offset(OptionUpgradeIndex)
        cmp     byte [object + bx + Active], 0
        jne     .done
        cmp     byte [Obj(OptionIndex) + Active], 0
        je      .drop
        mov     cx, CargoOdds
        call    Chance
        jnz     .done
.drop:  call    ActivateAt
        mov     word [object + bx + Path], LEFT
.done:  popa
        ret

; EnemyUpdate: a behaviour. The ship's pilot picks a path, unless the path is AI.
EnemyUpdate:
        cmp     word [object + bx + Column], SCREEN_WIDTH
        jle     .fly
        dec     word [object + bx + Column] ; it is waiting its turn beyond the edge
        ret
.fly:   pusha
        cmp     word [object + bx + Path], AI
        je      .hunt
        mov     si, ax
        add     si, si
        push    ax
        call    [Pilots + si - 2 * EnemyIndex]
        pop     ax
        call    UpdateObject
        popa
        ret
.hunt:  call    FlyHunter
        call    UpdateObject
        mov     word [object + bx + Path], AI
        popa
        ret

; A gunboat flies straight, and shoots.
FlyGunboat:
        jmp     MaybeFire

; A hunter makes for the player, until it has passed.
FlyHunter:
        push    cx
        mov     si, Offset(ShipIndex)
        mov     cx, [object + bx + Column]
        cmp     cx, [object + si + Column]
        pop     cx
        jg      EnemyAI
        mov     word [object + bx + Path], LEFT
        push    ax
        mov     al, [object + bx + TopSpeed]
        mov     [object + bx + Speed], al
        pop     ax
        ret

; A skimmer flies diagonally, and bounces off the top and the bottom.
FlySkimmer:
        mov     ax, [object + bx + Row]
        cmp     ax, LowestRow
        jge     .up
        test    ax, ax
        jle     .down
        cmp     word [object + bx + Path], LEFT
        jne     .done
        cmp     ax, LowestRow / 2
        jg      .up
.down:  mov     word [object + bx + Path], DOWN_LEFT
.done:  ret
.up:    mov     word [object + bx + Path], UP_LEFT
        ret

; A dart shows itself, and then dashes.
FlyDart:
        cmp     word [object + bx + Age], GameSpeed
        jne     .done
        add     byte [object + bx + Speed], 4 * SuperSpeed
.done:  ret

; A freighter plods on.
FlyFreighter:
        ret

; A weaver flies like a skimmer, but also turns of its own accord.
FlyWeaver:
        test    byte [object + bx + Age], 31
        jnz     FlySkimmer
        mov     ax, UP_LEFT + DOWN_LEFT
        sub     ax, [object + bx + Path]
        mov     [object + bx + Path], ax
        ret

; A saucer comes in, stops to shoot, and goes on.
FlySaucer:
        mov     word [object + bx + Path], LEFT
        cmp     word [object + bx + Column], SCREEN_WIDTH - 2 * SpriteSize
        jg      .done
        cmp     word [object + bx + Age], 5 * GameSpeed
        ja      .done
        mov     word [object + bx + Path], STOP
        call    MaybeFire
        jmp     MaybeFire
.done:  ret

; EnemyAI: steers an object along the straight line to another. It steps along the longer axis
; in every frame, and along the shorter one as often as the line's slope says.
; In:  BX = offset, SI = offset of the object to follow
EnemyAI:
        pusha
        mov     di, RIGHT
        mov     cx, [object + si + Column]
        sub     cx, [object + bx + Column]
        jns     .rows
        neg     cx
        neg     di
.rows:  mov     bp, DOWN
        mov     ax, [object + si + Row]
        sub     ax, [object + bx + Row]
        jns     .order
        neg     ax
        neg     bp
.order: cmp     cx, ax
        jae     .speed
        xchg    cx, ax                  ; CX and DI are now the longer distance and its direction
        xchg    di, bp
.speed: movzx   dx, byte [object + bx + TopSpeed]
        cmp     dx, cx
        jbe     .slope
        mov     dx, cx                  ; do not fly past it
.slope: mov     [object + bx + Speed], dl
        jcxz    .path
        mov     dx, 256
        mul     dx
        div     cx
        add     [object + bx + Drift], al
        adc     ah, 0
        jz      .path
        add     di, bp
.path:  mov     [object + bx + Path], di
        popa
        ret

; MaybeFire: now and then, as the sector allows.
; In:  BX = offset of the gunner
MaybeFire:
        pusha
        movzx   si, byte [Sector]
        movzx   cx, byte [FireOdds + si]
        call    Chance
        jnz     .done
        call    FireBolt
.done:  popa
        ret

; FireBolt: aims a bolt at the ship, if that is ahead and no more than 45 degrees off.
; In:  BX = offset of the gunner
FireBolt:
        pusha
        mov     si, bx
        mov     di, [object + si + Column]
        cmp     di, SCREEN_WIDTH - SpriteSize / 2
        jg      .done
        sub     di, [Obj(ShipIndex) + Column]
        cmp     di, ShortestShot
        jl      .done
        mov     ax, [Obj(ShipIndex) + Row]
        sub     ax, [object + si + Row]
        mov     dx, 256
        imul    dx
        idiv    di
        cmp     ax, 256
        jg      .done
        cmp     ax, -256
        jl      .done
        mov     bx, BoltIndex
        mov     cx, NumBolts + 1
        call    FindInactive
        jc      .done
        call    PlayerIndex
        call    ActivateAt
        mov     word [object + bx + Path], LEFT
        mov     [object + bx + Slope], ax
        Play    BoltSound
.done:  popa
        ret

; BoltUpdate: a behaviour. A bolt does not wreck the ship, but burns its fuel.
BoltUpdate:
        pusha
        imul    dx, [object + bx + Slope], BoltSpeed
        add     [object + bx + Drift], dl
        adc     dh, 0
        movsx   dx, dh
        add     [object + bx + Row], dx
        call    UpdateObject
        call    IsShipSafe
        jc      .done
        mov     si, Offset(ShipIndex)
        call    Overlap
        jnc     .done
        mov     byte [object + bx + Active], 0
        mov     ax, ShipIndex
        call    ShowHit
        Play    HurtSound
        mov     al, [object + bx + Strength]
        call    DrainFuel
.done:  popa
        ret
