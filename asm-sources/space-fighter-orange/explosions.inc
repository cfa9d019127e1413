; Explosions. Each has a status that counts the game's frames since it began.

ENEMY_EXPLOSION_FRAMES  equ 16          ; pictures, each shown for two frames
SHIP_EXPLOSION_FRAMES   equ 25          ; pictures, each shown for four
BOSS_EXPLOSION_TIME     equ 200
BOSS_BREAKS_UP          equ 120         ; when the hull is gone
BOSS_BLAST_SHIFT        equ 4           ; a new blast every 16 frames

        section .data
BossBlasts      dd -70, -10,  60, 15,  -20, 25,  85, -15,  -90, 15,  25, -20,  -45, 0,  0, 5
BOSS_BLASTS     equ ($ - BossBlasts) / 8

        section .text
; Starts an explosion where an enemy died, drifting on at half its speed.
; EDI is the enemy's index, and so also that of the explosion.
proc _EnemyDie, XPos, YPos, XVel, YVel
        imul    esi, edi, Enemy_size
        imul    edi, Explosion_size
        add     edi, _ExplodeArray
        mov     dword [edi+Body.IsActive], 1
        mov     dword [edi+Explosion.status], 0
        copy    [edi+Body.PosX], [ebp+.XPos]
        copy    [edi+Body.PosY], [ebp+.YPos]
        copy    [edi+Body.VelX], [ebp+.XVel]
        copy    [edi+Body.VelY], [ebp+.YVel]
        sar     dword [edi+Body.VelX], 1
        sar     dword [edi+Body.VelY], 1
        copy    [edi+Body.Width], [_EnemyArray+esi+Body.Width]
        copy    [edi+Body.Height], [_EnemyArray+esi+Body.Height]
        play    BlastSound
endproc

proc _UpdateExplosion
        for_each esi, _ExplodeArray, MAX_ENEMIES, Explosion_size
        cmp     dword [esi+Body.IsActive], 0
        je      .next
        mov     eax, [esi+Explosion.status]
        shr     eax, 1
        invoke  DrawOnBody, esi, EnemyExplosionPic, eax
        advance esi
        inc     dword [esi+Explosion.status]
        cmp     dword [esi+Explosion.status], 2 * ENEMY_EXPLOSION_FRAMES
        jb      .next
        mov     dword [esi+Body.IsActive], 0
.next:  end_for
endproc

; Plays the ship's explosion. After its last frame the mission is lost.
proc _ShipExplosion
        mov     eax, [_Ship+Ship.status]
        inc     dword [_Ship+Ship.status]
        shr     eax, 2
        cmp     eax, SHIP_EXPLOSION_FRAMES
        jb      .draw
        mov     dword [Outcome], OUTCOME_LOST
        jmp     .return
.draw:  invoke  DrawOnBody, _Ship, ShipExplosionPic, eax
endproc

; Plays blast after blast along the boss's hull. After the last the mission is won.
proc _UpdateBossExplosion
        inc     dword [_BossArray+Boss.status]
        cmp     dword [_BossArray+Boss.status], BOSS_EXPLOSION_TIME
        jb      .hull
        mov     dword [Outcome], OUTCOME_WON
        jmp     .return
.hull:  cmp     dword [_BossArray+Boss.status], BOSS_BREAKS_UP
        jae     .blasts
        invoke  DrawBody, _BossArray
.blasts:
        mov     ebx, [_BossArray+Boss.status]   ; the age of each blast in turn
        for_each esi, BossBlasts, BOSS_BLASTS, 8
        mov     eax, ebx
        cdq
        mov     ecx, 3
        idiv    ecx
        mov     edi, eax
        cmp     edi, SHIP_EXPLOSION_FRAMES
        jae     .next                   ; over, or not begun
        cmp     ebx, 1
        jne     .draw
        play    BlastSound
.draw:  invoke  MiddleOf, _BossArray
        add     eax, [esi]
        add     edx, [esi+4]
        invoke  DrawSprite, ShipExplosionPic, edi, eax, edx
.next:  sub     ebx, 1 << BOSS_BLAST_SHIFT
        end_for
endproc
