; What touches what, and what comes of it.

MaxScore        equ 0FFFFh

section .data

UpgradeText     db "Option and missiles aboard", 0

section .bss

PlayerScore     resw 1
NumberLives     resb 1

section .text

; Overlap: compares the boxes of two objects, edges included.
; In:  BX, SI = their offsets
; Out: CF set if they touch
Overlap:
%macro OverlapOn 3                      ; coordinate, edge, extent
        mov     ax, [object + bx + %1]
        add     ax, [object + bx + %2]
        sub     ax, [object + si + %1]
        sub     ax, [object + si + %2]  ; how far BX's box starts after SI's
        cmp     ax, [object + si + %3]
        jg      .apart
        add     ax, [object + bx + %3]
        js      .apart
%endmacro
        push    ax
        OverlapOn Column, Xa, Xb
        OverlapOn Row, Ya, Yb
        pop     ax
        stc
        ret
.apart: pop     ax
        clc
        ret

; CollisionCheck: tests an object against the active enemies. The ship meets pickups too.
; In:  AX = index
; Out: BX = offset of the first that it touches, or 0
CollisionCheck:
        push    si
        imul    si, ax, OBJECTTYPE_size
        cmp     byte [object + si + Active], 0
        je      .none
        mov     bx, Offset(EnemyIndex)
        cmp     ax, ShipIndex
        jne     .test
        mov     bx, Offset(FuelIndex)
.test:  cmp     byte [object + bx + Active], 0
        je      .next
        call    Overlap
        jc      .done
.next:  add     bx, OBJECTTYPE_size
        cmp     bx, Offset(EnemyIndex + NumEnemies)
        jbe     .test
.none:  xor     bx, bx
.done:  pop     si
        ret

; Collision_Check: spends a shot on the enemy that it touches.
; In:  BX = index of a gun shot or the missile
; Out: AL = 1 if it hit, else 0
Collision_Check:
        pusha
        mov     ax, bx
        call    CollisionCheck
        test    bx, bx
        jz      .missed
        call    EnemyHit
        mov     bx, ax
        call    PlayerIndex
        mov     byte [object + bx + Active], 0
        popa
        mov     al, 1
        ret
.missed:
        popa
        xor     al, al
        ret

; EnemyHit: takes a weapon's strength from an enemy's. With none left it explodes, and scores.
; In:  AX = index of the weapon, BX = offset of the enemy
EnemyHit:
        pusha
        call    IsArmoured
        jc      .done
        imul    si, ax, OBJECTTYPE_size
        mov     al, [object + si + Strength]
        sub     [object + bx + Strength], al
        jbe     .killed
        mov     ax, [object + bx + Image] ; an enemy's picture has the enemy's index
        call    ShowHit
        Play    HitSound
        jmp     .done
.killed:
        call    BlowUp
        mov     ax, [object + bx + Points]
        call    AddScore
        call    DropCargo
.done:  popa
        ret

; AddScore
; In:  AX = points
AddScore:
        add     [PlayerScore], ax
        jnc     .done
        mov     word [PlayerScore], MaxScore
.done:  ret

; MainShipHit: the ship takes a pickup, or dies with the enemy that it flew into.
; In:  BX = offset of what it touched
MainShipHit:
        pusha
        cmp     bx, Offset(OptionUpgradeIndex)
        jb      .fuel
        je      .upgrade
        call    IsShipSafe
        jc      .done
        call    WreckShip
        cmp     bx, Offset(EnemyIndex + NumShipEnemies)
        ja      .done                   ; ramming does not harm the boss
        call    BlowUp
        jmp     .done

.fuel:  mov     byte [object + bx + Active], 0
        mov     al, [Obj(ShipIndex) + Strength]
        add     al, ValueFuelUpgrade
        cmp     al, ShipStrength
        jbe     .fill
        mov     al, ShipStrength
.fill:  mov     [Obj(ShipIndex) + Strength], al
        Play    FuelSound
        jmp     .done

.upgrade:
        mov     byte [object + bx + Active], 0
        call    UpgradeShip
.done:  popa
        ret

; UpgradeShip: gives the ship a fresh option and more missiles.
UpgradeShip:
        pusha
        mov     byte [Obj(OptionIndex) + Active], 1
        mov     byte [Obj(OptionIndex) + Strength], OptionUpgradeStrength
        mov     ax, [Obj(ShipIndex) + CurPosition]
        call    FloodOptionArray
        add     byte [NumberOfMissiles], NumUpgradeMissiles
        cmp     byte [NumberOfMissiles], MaxMissiles
        jbe     .tell
        mov     byte [NumberOfMissiles], MaxMissiles
.tell:  mov     si, UpgradeText
        mov     ah, GREEN
        call    Announce
        Play    UpgradeSound
        popa
        ret

; IsShipSafe
; Out: CF set if nothing can hurt the ship: it is new, or wrecked, or has won
IsShipSafe:
        cmp     byte [Obj(ShipIndex) + Active], 0
        je      .safe
        cmp     byte [GraceTimer], 0
        jne     .safe
        cmp     word [BossDying], 0
        jne     .safe
        ret
.safe:  stc
        ret
