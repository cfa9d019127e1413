; The player's guns and homing missile.

GunReloadFrames equ 6
MuzzleReach     equ 10
MissileTopSpeed equ 8
MaxMissiles     equ 99

section .bss

NumberOfMissiles resb 1
GunReload       resb 1

section .text

; FireGuns: while the trigger is held, the ship and its option fire together.
FireGuns:
        push    si
        cmp     byte [GunReload], 0
        je      .ready
        dec     byte [GunReload]
        jnz     .done
.ready: cmp     byte [Mouseleftdown], 0
        je      .done
        mov     byte [GunReload], GunReloadFrames
        Play    GunSound
        mov     si, Offset(ShipIndex)
        call    FireGun
        mov     si, Offset(OptionIndex)
        cmp     byte [object + si + Active], 0
        je      .done
        call    FireGun
.done:  pop     si
        ret

; FireGun
; In:  SI = offset of the object that fires
FireGun:
        pusha
        call    FindNonActiveGun
        jc      .done
        call    PlayerIndex
        mov     cx, [object + si + Column]
        add     cx, MuzzleReach
        mov     dx, [object + si + Row]
        call    ActivateObject
        mov     word [object + bx + Path], RIGHT
.done:  popa
        ret

; FindNonActiveGun
; Out: BX = index of a shot that is not in flight; CF set if all are
FindNonActiveGun:
        push    cx
        mov     bx, GunIndex
        mov     cx, MissileIndex - GunIndex
        call    FindInactive
        pop     cx
        ret

; FireMissile: only one flies at a time.
FireMissile:
        pusha
        mov     bx, Offset(MissileIndex)
        cmp     byte [MouseRightDown], 0
        je      .done
        cmp     byte [object + bx + Active], 0
        jne     .done
        cmp     byte [NumberOfMissiles], 0
        je      .done
        dec     byte [NumberOfMissiles]
        mov     si, Offset(ShipIndex)
        call    ActivateAt
        mov     byte [object + bx + TopSpeed], MissileSpeed
        Play    MissileSound
.done:  popa
        ret

; PlayerUpdate: a behaviour. Moves and draws one of the player's shots, and sees what it hits.
PlayerUpdate:
        pusha
        call    UpdateObject
        mov     bx, ax
        call    Collision_Check
        popa
        ret

; MissileUpdate: a behaviour. The mark on the target lasts as long as the missile.
MissileUpdate:
        call    MissileAI
        call    PlayerUpdate
        cmp     byte [object + bx + Active], 0
        jne     .done
        mov     byte [Obj(TargetIndex) + Active], 0
.done:  ret

; MissileAI: speeds the missile up, and steers it at the first enemy ahead that it can reach and hurt.
MissileAI:
        pusha
        mov     bx, Offset(MissileIndex)
        mov     al, [object + bx + TopSpeed]
        test    byte [object + bx + Age], 3
        jnz     .search
        cmp     al, MissileTopSpeed
        jae     .search
        add     al, MissileAccelSpeed
        mov     [object + bx + TopSpeed], al
.search:
        mov     cx, [object + bx + Column]
        mov     si, Offset(EnemyIndex)
.enemy: cmp     byte [object + si + Active], 0
        je      .next
        cmp     [object + si + Column], cx
        jl      .next
        cmp     word [object + si + Column], SCREEN_WIDTH
        jge     .next
        xchg    bx, si
        call    IsArmoured
        xchg    bx, si
        jnc     .found
.next:  add     si, OBJECTTYPE_size
        cmp     si, Offset(EnemyIndex + NumEnemies)
        jbe     .enemy
        mov     word [object + bx + Path], RIGHT
        mov     [object + bx + Speed], al
        mov     byte [Obj(TargetIndex) + Active], 0
        popa
        ret
.found: call    EnemyAI
        mov     bx, Offset(TargetIndex)
        call    ActivateAt
        popa
        ret
