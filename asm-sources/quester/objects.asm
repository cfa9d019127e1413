; The table of 64 objects: filling it, moving and drawing its members, and the simplest of them.

ExplosionFrames equ 3                   ; for each of its pictures
HitFrames       equ 3

; A run of like objects, as SetupGamePlay finds it in Kinds.
struc Kind
  .first        resw 1
  .count        resw 1
  .pictures     resw 1                  ; how many different ones the run has
  .behaviour    resw 1
  .spawnRate    resw 1
  .box          resw 4
  .points       resw 1
  .strength     resb 1
  .speed        resb 1
  .name         resb 6
endstruc

; Objects first, count, pictures, name of the pictures, attributes, behaviour [, spawn rate]
%macro Objects 6-7 0
        dw      %1, %2, %3, %6, %7, %5Xa, %5Ya, %5Xb, %5Yb, %5Points
        db      %5Strength, %5Speed
  %%name: db    %4
        times 6 - ($ - %%name) db 0
%endmacro

; Enemy type, name of the pictures, behaviour
%macro Enemy 3
        Objects EnemyIndex + %1, 1, 1, %2, Enemy_%1, %3, Enemy_%{1}SpawnRate
%endmacro

section .data

Kinds:
Objects FarAsteroidIndex0,   FarNumAsteroids + 1,     4, "FAR",    Scenery,       UpdateObject
Objects OptionIndex,         1,                       1, "OPTION", OptionUpgrade, OptionUpdate
Objects GunIndex,            MissileIndex - GunIndex, 1, "GUN",    Gun,           PlayerUpdate
Objects MissileIndex,        1,                       1, "MISSIL", Missile,       MissileUpdate
Objects ShipIndex,           NumShips,                4, "SHIP",   Ship,          ShipUpdate
Objects FuelIndex,           1,                       1, "FUEL",   Fuel,          UpdateObject
Objects OptionUpgradeIndex,  1,                       1, "UPGRAD", OptionUpgrade, UpdateObject
Enemy 0, "GUNBOT", EnemyUpdate
Enemy 1, "HUNTER", EnemyUpdate
Enemy 2, "SKIMER", EnemyUpdate
Enemy 3, "DART",   EnemyUpdate
Enemy 4, "FREIGH", EnemyUpdate
Enemy 5, "WEAVER", EnemyUpdate
Enemy 6, "SAUCER", EnemyUpdate
Enemy 7, "SHIELD", ShieldUpdate
%assign n 8
%rep 4
Enemy %[n], "GUARD", GuardUpdate
  %assign n n + 1
Enemy %[n], "TURRET", GuardUpdate
  %assign n n + 1
%endrep
%undef n
Enemy 16, "CORE", CoreUpdate
Objects HullIndex,           NumHullTiles + 1,        4, "HULL",   Scenery,       HullUpdate
Objects TargetIndex,         1,                       1, "TARGET", Scenery,       UpdateObject
Objects CloseAsteroidIndex0, CloseNumAsteroids + 1,   4, "NEAR",   Scenery,       UpdateObject
Objects HitIndex,            1,                       1, "HIT",    Scenery,       HitUpdate
Objects ExplodeIndex0,       NumExplosions + 1,       8, "BLAST",  Scenery,       AnimateExplosion
Objects BoltIndex,           NumBolts + 1,            1, "BOLT",   Bolt,          BoltUpdate
KindsEnd:

SpriteFile      db "SPRITES\"
SpriteName      times 13 db 0

section .bss

object          resb OBJECTTYPE_size * NumObjects
AnimatedExplode resw 1                  ; which explosion object is used next

section .text

; SetupGamePlay: loads every picture, and gives every object its first values.
SetupGamePlay:
        pusha
        mov     si, Kinds
.kind:  xor     cx, cx
.member:
        mov     ax, [si + Kind.first]
        add     ax, cx
        call    InitObject
        call    LoadPoses
        inc     cx
        cmp     cx, [si + Kind.count]
        jb      .member
        add     si, Kind_size
        cmp     si, KindsEnd
        jb      .kind
        popa
        ret

; InitObject
; In:  AX = index, SI = its kind
InitObject:
%macro CopyField 3
        mov     %1, [si + %3]
        mov     [object + bx + %2], %1
%endmacro
        pushad
        mov     bx, ax
        call    PlayerIndex
        mov     [object + bx + Image], ax
        mov     byte [object + bx + Active], 0
        mov     word [object + bx + Path], STOP
        CopyField eax, Xa, Kind.box
        CopyField eax, Xb, Kind.box + 4
        CopyField ax, Points, Kind.points
        CopyField ax, Behaviour, Kind.behaviour
        CopyField ax, SpawnRate, Kind.spawnRate
        CopyField al, Strength, Kind.strength
        CopyField al, Speed, Kind.speed
        popad
        ret

; FindKind
; In:  AX = the index of an object that is in use
; Out: SI = its kind
FindKind:
        mov     si, KindsEnd
.next:  sub     si, Kind_size
        cmp     ax, [si + Kind.first]
        jb      .next
        ret

; LoadPoses: loads an object's pictures, such as SHIP2A.BMP and SHIP2B.BMP.
; In:  AX = index, SI = its kind, CX = its place in that run
LoadPoses:
        pusha
        mov     di, SpriteName
        xor     bx, bx
.letter:
        mov     dl, [si + Kind.name + bx]
        test    dl, dl
        jz      .number
        mov     [di], dl
        inc     di
        inc     bx
        cmp     bx, Kind_size - Kind.name
        jb      .letter
.number:
        mov     dx, [si + Kind.pictures] ; a power of two
        dec     dx
        and     cx, dx
        add     cx, "0A"
        mov     [di], cx
        mov     dword [di + 2], ".BMP"
        mov     byte [di + 6], 0
        mov     dx, SpriteFile
        mov     word [Pose], 0
.pose:  call    LoadOneImage
        inc     byte [di + 1]
        inc     word [Pose]
        cmp     word [Pose], NumPoses
        jb      .pose
        mov     word [Pose], 0
        popa
        ret

; PlayerIndex
; In:  BX = index
; Out: BX = offset of that object in the table
PlayerIndex:
        imul    bx, OBJECTTYPE_size
        ret

; FindInactive
; In:  BX = first index to try, CX = how many
; Out: BX = index of the first that is not active; CF set if all are
FindInactive:
        push    cx
        push    si
.next:  imul    si, bx, OBJECTTYPE_size
        cmp     byte [object + si + Active], 0
        je      .done
        inc     bx
        loop    .next
        stc
.done:  pop     si
        pop     cx
        ret

; ActivateObject: makes an object appear.
; In:  BX = offset, CX = column, DX = row
ActivateObject:
        mov     byte [object + bx + Active], 1
        mov     word [object + bx + Age], 0
        ; falls through

; PlaceObject
; In:  BX = offset, CX = column, DX = row
PlaceObject:
        push    di
        mov     [object + bx + Column], cx
        mov     [object + bx + Row], dx
        imul    di, dx, SCREEN_WIDTH
        add     di, cx
        mov     [object + bx + CurPosition], di
        pop     di
        ret

; ActivateAt: makes an object appear where another is.
; In:  BX = offset, SI = offset of the other
ActivateAt:
        pusha
        mov     cx, [object + si + Column]
        mov     dx, [object + si + Row]
        call    ActivateObject
        popa
        ret

; DeActivateEveryone: clears the field, after a death or before the boss.
DeActivateEveryone:
        push    bx
        xor     bx, bx
.next:  mov     byte [object + bx + Active], 0
        add     bx, OBJECTTYPE_size
        cmp     bx, Offset(NumObjects)
        jb      .next
        pop     bx
        ret

; CalcNewPosition
; In:  DI = position, CX = path, DL = speed
; Out: DI = position + speed * path
CalcNewPosition:
        push    dx
        movzx   dx, dl
        imul    dx, cx
        add     di, dx
        pop     dx
        ret

; CalcEnemyPosition: moves an object one frame along its path.
; In:  BX = offset
CalcEnemyPosition:
.column equ     SCREEN_WIDTH / 2
.row    equ     SCREEN_HEIGHT / 2
        pusha
        mov     si, bx
        ; Take the step from the middle of the screen, where it cannot wrap, to learn its parts.
        mov     di, .row * SCREEN_WIDTH + .column
        mov     cx, [object + si + Path]
        mov     dl, [object + si + Speed]
        call    CalcNewPosition
        call    DiConvert
        mov     dx, cx
        lea     cx, [bx - .column]
        sub     dx, .row
        add     cx, [object + si + Column]
        add     dx, [object + si + Row]
        mov     bx, si
        call    PlaceObject
        popa
        ret

; UpdateEveryone: runs and draws each active object.
UpdateEveryone:
        pusha
        xor     ax, ax
        xor     bx, bx
.next:  cmp     byte [object + bx + Active], 0
        je      .skip
        inc     word [object + bx + Age]
        call    [object + bx + Behaviour]
.skip:  add     bx, OBJECTTYPE_size
        inc     ax
        cmp     ax, NumObjects
        jb      .next
        popa
        ret

; UpdateObject: moves and draws an object. One that has flown off the screen becomes inactive.
; In:  AX = index
UpdateObject:
        pusha
        mov     bx, ax
        call    PlayerIndex
        cmp     word [object + bx + Path], STOP
        je      .draw
        call    CalcEnemyPosition
        mov     ax, [object + bx + Column]
        add     ax, SpriteSize
        cmp     ax, SCREEN_WIDTH + SpriteSize
        ja      .gone
        mov     ax, [object + bx + Row]
        add     ax, SpriteSize
        cmp     ax, FieldHeight + SpriteSize
        ja      .gone
.draw:  mov     ax, [object + bx + Image]
        mov     cx, [object + bx + Row]
        mov     bx, [object + bx + Column]
        call    DrawClipped
        popa
        ret
.gone:  mov     byte [object + bx + Active], 0
        popa
        ret

; A behaviour is called with AX = the object's index and BX = its offset.

; ExplodeUpdate: starts an explosion, in place of the oldest.
; In:  DI = screen address
ExplodeUpdate:
        pusha
        call    DiConvert
        mov     dx, cx
        mov     cx, bx
        call    ExplodeAt
        popa
        ret

; ExplodeAt: the same.
; In:  CX = column, DX = row
ExplodeAt:
        push    bx
        inc     word [AnimatedExplode]
        mov     bx, [AnimatedExplode]
        and     bx, NumExplosions
        add     bx, ExplodeIndex0
        call    PlayerIndex
        call    ActivateObject
        pop     bx
        ret

; BlowUp: replaces an object with an explosion.
; In:  BX = offset
BlowUp:
        pusha
        mov     byte [object + bx + Active], 0
        mov     byte [object + bx + Strength], 0
        mov     cx, [object + bx + Column]
        mov     dx, [object + bx + Row]
        call    ExplodeAt
        Play    ExplodeSound
        popa
        ret

; AnimateExplosion: a behaviour.
AnimateExplosion:
        push    ax
        mov     ax, [object + bx + Age]
        push    cx
        mov     cl, ExplosionFrames
        div     cl
        pop     cx
        cmp     al, NumExplosions
        setbe   [object + bx + Active]
        ja      .over
        cbw
        add     ax, ExplodeIndex0
        mov     [object + bx + Image], ax
        pop     ax
        jmp     UpdateObject
.over:  pop     ax
        ret

; ShowHit: flashes sparks around an object.
; In:  AX = its index
ShowHit:
        pusha
        imul    si, ax, OBJECTTYPE_size
        mov     bx, Offset(HitIndex)
        call    ActivateAt
        popa
        ret

; HitUpdate: a behaviour.
HitUpdate:
        cmp     word [object + bx + Age], HitFrames
        setb    [object + bx + Active]
        jmp     UpdateObject
