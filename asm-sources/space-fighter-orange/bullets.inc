; Bullets: the ship's fly straight up, and the enemies' are aimed at the ship.

BULLET_SIZE     equ 8
BULLET_SPEED    equ 12 * PIXEL
BULLET_MARGIN   equ 4
LEFT_GUN        equ -2 * PIXEL          ; from the ship's corner to a new bullet's
RIGHT_GUN       equ (SHIP_WIDTH + 2 - BULLET_SIZE) * PIXEL
RELOAD_FRAMES   equ 9
RAPID_RELOAD_FRAMES equ 4

FIRE_DICE       equ 4096
BOSS_FIRE_ODDS  equ 24
LOWEST_SHOOTER  equ 340 * PIXEL         ; from lower down, a shot could not be dodged

        section .text
proc _CheckforFire
        count_down [_Ship+Ship.reload]
        count_down [_Ship+Ship.rapidFire]
        cmp     byte [_kbdInputs+KEY_CTRL], 0
        jne     .fire
        cmp     byte [_kbdInputs+KEY_SPACE], 0
        je      .return
.fire:  cmp     dword [_Ship+Ship.reload], 0
        jne     .return
        mov     dword [_Ship+Ship.reload], RELOAD_FRAMES
        cmp     dword [_Ship+Ship.rapidFire], 0
        je      .shoot
        mov     dword [_Ship+Ship.reload], RAPID_RELOAD_FRAMES
.shoot: invoke  _FireBullet, [_Ship+Body.PosX], [_Ship+Body.PosY]
        play    ShotSound
endproc

; Fires a bullet from each of the two turrets of a ship at (Xspot, Yspot).
proc _FireBullet, Xspot, Yspot
        mov     ebx, LEFT_GUN
.gun:   mov     eax, [ebp+.Xspot]
        add     eax, ebx
        invoke  NewBody, _movingBullets, MAX_BULLETS, BulletPic, BULLET_SIZE, eax, [ebp+.Yspot]
        test    eax, eax
        jz      .return
        mov     dword [eax+Body.VelY], -BULLET_SPEED
        add     ebx, RIGHT_GUN - LEFT_GUN
        cmp     ebx, RIGHT_GUN
        je      .gun
endproc

proc FlyBullet, bullet
        mov     esi, [ebp+.bullet]
        invoke  DrawBody, esi
        advance esi
        invoke  RemoveIfOutside, esi, BULLET_MARGIN
endproc

proc _UpdateBulletPosition
        for_each esi, _movingBullets, MAX_BULLETS, Body_size
        cmp     dword [esi+Body.IsActive], 0
        je      .next
        invoke  FlyBullet, esi
.next:  end_for
endproc

; The enemies and the boss share _enemyBullets. The picture tells whose a bullet is.
proc FlyHostileBullets, picture
        mov     ebx, [ebp+.picture]
        for_each esi, _enemyBullets, MAX_ENEMY_BULLETS, Body_size
        cmp     dword [esi+Body.IsActive], 0
        je      .next
        cmp     [esi+Body.Picture], ebx
        jne     .next
        invoke  FlyBullet, esi
.next:  end_for
endproc

proc _UpdateEnemyBulletPosition
        invoke  FlyHostileBullets, EnemyBulletPic
endproc

proc _UpdateBossBulletPosition
        invoke  FlyHostileBullets, BossBulletPic
endproc

; Throws the dice for a gun. Returns with the flags "below" if it is to fire.
%macro roll_to_fire 1                   ; odds
        random_below FIRE_DICE
        mov     ecx, [CurrentMission]
        mov     ecx, [ecx+Mission.Ferocity]
        imul    ecx, %1
        cmp     eax, ecx
%endmacro

proc _CheckforEnemyFire
        for_each esi, _EnemyArray, MAX_ENEMIES, Enemy_size
        cmp     dword [esi+Body.IsActive], 0
        je      .next
        cmp     dword [esi+Body.PosY], LOWEST_SHOOTER
        ja      .next                   ; unsigned, so also if it is above the screen
        mov     ebx, [esi+Enemy.Kind]
        roll_to_fire [ebx+Kind.FireOdds]
        jae     .next
        invoke  _FireEnemyBullet, [esi+Body.PosX], [esi+Body.PosY], \
                [esi+Body.VelX], [esi+Body.VelY], [esi+Body.Width], [esi+Body.Height]
.next:  end_for
endproc

proc _CheckforBossFire
        cmp     dword [_BossArray+Body.PosY], 0
        jl      .return
        for_each esi, _BossArray + Boss.Sites, BOSS_SITES, 8
        roll_to_fire BOSS_FIRE_ODDS
        jae     .next
        invoke  _FireBossBullet, [esi], [esi+4], \
                [_BossArray+Body.VelX], [_BossArray+Body.VelY], TURRET_SIZE, TURRET_SIZE
.next:  end_for
endproc

proc _FireEnemyBullet, Xspot, Yspot, Xvel, Yvel, width, height
        lea     eax, [ebp+.Xspot]
        invoke  FireAtShip, EnemyBulletPic, eax
endproc

proc _FireBossBullet, Xspot, Yspot, Xvel, Yvel, width, height
        lea     eax, [ebp+.Xspot]
        invoke  FireAtShip, BossBulletPic, eax
endproc

struc Gun                               ; the arguments of the two routines above
        .X      resd 1
        .Y      resd 1
        .VelX   resd 1
        .VelY   resd 1
        .Width  resd 1
        .Height resd 1
endstruc

; Starts a bullet from where the middle of a gun is about to be, straight at the ship.
proc FireAtShip, picture, gun
        mov     esi, [ebp+.gun]
        imul    eax, [esi+Gun.Width], PIXEL / 2
        add     eax, [esi+Gun.X]
        add     eax, [esi+Gun.VelX]
        sub     eax, BULLET_SIZE * PIXEL / 2
        imul    edx, [esi+Gun.Height], PIXEL / 2
        add     edx, [esi+Gun.Y]
        add     edx, [esi+Gun.VelY]
        sub     edx, BULLET_SIZE * PIXEL / 2
        invoke  NewBody, _enemyBullets, MAX_ENEMY_BULLETS, [ebp+.picture], BULLET_SIZE, eax, edx
        test    eax, eax
        jz      .return
        mov     ebx, eax

        invoke  MiddleOf, ebx
        mov     esi, eax
        mov     edi, edx
        invoke  MiddleOf, _Ship
        sub     eax, esi
        sub     edx, edi
        invoke  AngleOf, eax, edx
        mov     ecx, [CurrentMission]
        invoke  VectorOf, eax, [ecx+Mission.BulletSpeed]
        mov     [ebx+Body.VelX], eax
        mov     [ebx+Body.VelY], edx
endproc
