; The rules that the write-up of Space Fighter Orange documents.

%include "game.inc"
%include "rules32.inc"

FIRST_ENEMY     equ _EnemyArray

        section .bss
Bar             resd BAR_WIDTH * FULL_ENERGY
DmaHalf         resb SB_HALF

        section .data
Sprite          dd 0FFFF0000h, 00FFFFFFh, 80C8C8C8h     ; opaque red, clear, half grey

        section .text
proc RunChecks
        call    CheckBlending
        mov     byte [SkipDrawing], 1
        call    CheckBoxes
        call    CheckShipDamage
        call    CheckShooting
        call    CheckMovement
        call    CheckBoss
        call    CheckAiming
        call    CheckWaves
        call    CheckShipExplosion
        call    CheckMusic
endproc

proc Reset
        mov     dword [CurrentMission], Missions
        mov     dword [_Score], 0
        call    _ArrayInitialize
        call    InitializeShip
        call    InitializeEnemies
        call    InitializeBoss
endproc

proc PutOnShip, body
        mov     esi, [ebp+.body]
        mov     dword [esi+Body.IsActive], 1
        copy    [esi+Body.PosX], [_Ship+Body.PosX]
        copy    [esi+Body.PosY], [_Ship+Body.PosY]
endproc

proc CheckBlending
        invoke  Allocate, SCREEN_BYTES
        mov     [_ScreenBuf], eax
        mov     ebx, eax
        mov     edi, eax
        mov     eax, 00646464h
        mov     ecx, SCREEN_PIXELS
        rep stosd
        invoke  _BlendSpriteOntoBackground, Sprite, 3, 1, ebx, 1, 0
        movzx   eax, byte [ebx+4+2]
        check   eax, 254, "an opaque pixel covers, to 1 in 256"
        check   [ebx+8], 00646464h, "a clear pixel leaves the background"
        movzx   eax, byte [ebx+12]
        check   eax, 150, "half of 200 over 100, on the odd pixel"
        invoke  _BlendSpriteOntoBackground, Sprite, 3, 1, ebx, -2, 2
        check   [ebx+2*SCREEN_PITCH-8], 00646464h, "a sprite is clipped at the left edge"

        invoke  _UpdateEnergyBars, 100, 100, Bar, Bar
        check   [Bar+358*BAR_WIDTH*4], 0, "the row of the 101st unit is clear"
        check   [Bar+359*BAR_WIDTH*4], ALPHA_MASK, "the row of the 100th unit is opaque"
endproc

proc CheckBoxes
        invoke  _CalculateCollision, 10, 5, 10, 5, 15, 20, 15, 20
        check   eax, 0, "boxes that touch at the top left collide"
        invoke  _CalculateCollision, 35, 5, 35, 5, 15, 20, 15, 20
        check   eax, 0, "boxes that touch at the bottom right collide"
        invoke  _CalculateCollision, 9, 5, 20, 5, 15, 20, 15, 20
        check   eax, -1, "a miss to the left"
        invoke  _CalculateCollision, 36, 5, 20, 5, 15, 20, 15, 20
        check   eax, -1, "a miss to the right"
        invoke  _CalculateCollision, 20, 5, 9, 5, 15, 20, 15, 20
        check   eax, -1, "a miss above"
        invoke  _CalculateCollision, 20, 5, 36, 5, 15, 20, 15, 20
        check   eax, -1, "a miss below"
endproc

proc CheckShipDamage
        call    Reset
        invoke  PutOnShip, _enemyBullets
        call    _CheckCollisionEBS
        check   [_ShieldEnergy], 439, "a bullet takes 20 from a shield of 459"
        check   [_LifeEnergy], 459, "and no life"
        check   [_enemyBullets+Body.IsActive], 0, "and is gone"
        mov     dword [_ShieldEnergy], 19
        invoke  PutOnShip, _enemyBullets
        call    _CheckCollisionEBS
        check   [_LifeEnergy], 454, "without enough shield, a bullet takes 5 life"

        call    Reset
        invoke  PutOnShip, FIRST_ENEMY
        mov     dword [FIRST_ENEMY+Enemy.Life], 35
        call    _CheckCollisionES
        check   [_ShieldEnergy], 424, "ramming costs the enemy's life"
        check   [FIRST_ENEMY+Body.IsActive], 0, "and destroys it"

        call    Reset
        invoke  PutOnShip, _BossArray
        call    _CheckCollisionSBoss
        check   [_ShieldEnergy], 429, "the boss takes 30 from the shield"
        mov     dword [_ShieldEnergy], 29
        call    _CheckCollisionSBoss
        check   [_LifeEnergy], 439, "or 20 from life"
endproc

proc CheckShooting
        call    Reset
        invoke  _FireBullet, 0, 0
        check   [_movingBullets+Body_size+Body.IsActive], 1, "there is a bullet from each turret"
        check   [_movingBullets+2*Body_size+Body.IsActive], 0, "and no third"
        mov     esi, FIRST_ENEMY + Enemy_size
        invoke  PutOnShip, esi
        mov     dword [esi+Enemy.Life], 10
        invoke  PutOnShip, _movingBullets
        call    _CheckCollisionFBE
        check   [esi+Enemy.Life], 5, "a bullet takes 5 from an enemy"
        check   [_movingBullets+Body.IsActive], 0, "and is gone"
        invoke  PutOnShip, _movingBullets
        call    _CheckCollisionFBE
        check   [_ExplodeArray+Explosion_size+Body.IsActive], 1, "it explodes at its own index"
        check   [_Score], [Scout+Kind.Points], "and scores"

        call    Reset
        invoke  PutOnShip, _BossArray
        invoke  PutOnShip, _movingBullets
        mov     dword [_BossArray+Boss.Life], 100
        call    _CheckCollisionFBBoss
        check   [_BossArray+Boss.Life], 95, "a bullet takes 5 from the boss"
        check   [_Score], 1, "and scores 1"
        invoke  AddScore, 20000
        check   [_Score], 9999, "the score has four digits"
endproc

proc CheckMovement
        call    Reset
        mov     dword [_Ship+Ship.direction], DIRECTION_UP + DIRECTION_LEFT
        invoke  _MoveObject, SHIP_WIDTH, SHIP_HEIGHT
        check   [_Ship+Body.PosX], SHIP_START_X - SHIP_SPEED, "a diagonal move goes left"
        check   [_Ship+Body.PosY], SHIP_START_Y - SHIP_SPEED, "and up"
        check   [_Ship+Ship.direction], 0, "and resets the direction"
        mov     dword [_Ship+Body.PosX], SHIP_MAX_X
        mov     dword [_Ship+Ship.direction], DIRECTION_RIGHT
        invoke  _MoveObject, SHIP_WIDTH, SHIP_HEIGHT
        check   eax, -1, "there is no move through the boundary"
endproc

proc FlyBoss, frames
.frame: call    _DrawBoss
        inc     dword [_BossCounter]
        dec     dword [ebp+.frames]
        jnz     .frame
endproc

; Flies one side of the diamond, and checks where it ends, from the top corner in ESI and EDI.
%macro check_side 3
        invoke  FlyBoss, MAGICNUMBER / 4
        lea     eax, [esi+(%1)*MAGICNUMBER/4*BOSS_VEL_X]
        check   [_BossArray+Body.PosX], eax, %3
        lea     eax, [edi+(%2)*MAGICNUMBER/4*BOSS_VEL_Y]
        check   [_BossArray+Body.PosY], eax, %3
%endmacro

proc CheckBoss
        call    Reset
        invoke  FlyBoss, BOSS_ENTRY_FRAMES
        mov     esi, [_BossArray+Body.PosX]
        mov     edi, [_BossArray+Body.PosY]
        mov     ebx, [_BossArray+Boss.Sites]
        check_side 1, 1, "the diamond's right corner"
        add     ebx, MAGICNUMBER / 4 * BOSS_VEL_X
        check   [_BossArray+Boss.Sites], ebx, "the turrets move with the boss"
        check_side 0, 2, "the diamond's bottom corner"
        check_side -1, 1, "the diamond's left corner"
        check_side 0, 0, "the diamond's top corner"
        check_side 1, 1, "the second lap"
endproc

proc CheckAiming
        call    Reset
        invoke  _FireEnemyBullet, 30 * PIXEL, 20 * PIXEL, 0, 0, 32, 32
.fly:   call    _UpdateEnemyBulletPosition
        call    _CheckCollisionEBS
        cmp     dword [_enemyBullets+Body.IsActive], 0
        jne     .fly
        check   [_ShieldEnergy], 439, "a shot from the far corner hits a ship that stands still"
endproc

; Every mission's enemies fit the array, come on, and have all left when the boss arrives.
proc CheckWaves
        for_each edi, Missions, MISSION_COUNT, Mission_size
        mov     [CurrentMission], edi
        call    _ArrayInitialize
        call    InitializeEnemies
        check   [_EnemyArray+(MAX_ENEMIES-1)*Enemy_size+Enemy.Kind], 0, "the array has room"
        mov     dword [_EnemyCounter], 0
.frame: inc     dword [_EnemyCounter]
        call    _ActivateEnemies
        call    _UpdateEnemyPositions
        mov     eax, [_EnemyCounter]
        cmp     eax, [FIRST_ENEMY+Enemy.StartTime]
        jne     .later
        check   [FIRST_ENEMY+Body.IsActive], 1, "the first enemy comes on at its time"
.later: sub     eax, 5 * FRAME_RATE     ; stragglers may see the boss make its entrance
        cmp     eax, [BossTime]
        jl      .frame
        xor     eax, eax
        for_each esi, _EnemyArray, MAX_ENEMIES, Enemy_size
        add     eax, [esi+Body.IsActive]
        end_for
        check   eax, 0, "enemies that leave the view are deleted"
        end_for
endproc

proc CheckShipExplosion
        call    Reset
        mov     ebx, 25 * 4
.frame: call    _ShipExplosion
        dec     ebx
        jnz     .frame
        check   [Outcome], OUTCOME_NONE, "the explosion has 25 pictures"
        call    _ShipExplosion
        check   [Outcome], OUTCOME_LOST, "and then the mission is lost"
endproc

; A song of a half and two samples: 1, 2, 3 and so on.
proc CheckMusic
        invoke  Allocate, 2 * SB_HALF
        mov     [_WaveBuffer], eax
        mov     ecx, SB_HALF + 2
        mov     [SongLength], ecx
.fill:  mov     [eax+WAV_HEADER_SIZE+ecx-1], cl
        loop    .fill
        mov     [SampleSegment], ds
        mov     edi, DmaHalf

        mov     dword [SongRepeats], REPEATING
        call    _ResetBytesToRead
        call    _DMARefill
        check   [edi], 04030201h, "the first half starts the song"
        call    _DMARefill
        check   [edi], 02010201h, "a repeating song runs on into its beginning"
        mov     dword [SongRepeats], ONCE
        call    _ResetBytesToRead
        call    _DMARefill
        call    _DMARefill
        check   [edi], 80800201h, "any other ends in silence"
endproc
