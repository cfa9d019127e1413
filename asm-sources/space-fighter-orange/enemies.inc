; The enemies of the waves.

ENEMY_MARGIN    equ 48                  ; how far off the screen one may be, and still return
BOSS_PAUSE      equ 7 * FRAME_RATE      ; from the last wave to the boss

        section .text
; Fills _EnemyArray from the mission's script, with every enemy waiting for its time.
proc InitializeEnemies
        locals  waveTime
        mov     dword [ebp+.waveTime], 0
        mov     esi, [CurrentMission]
        mov     esi, [esi+Mission.Waves]
        mov     edi, _EnemyArray
.wave:  mov     eax, [esi+Wave.Pause]
        add     [ebp+.waveTime], eax
        xor     ebx, ebx
.member:
        invoke  InitializeEnemy, edi, esi, ebx, [ebp+.waveTime]
        add     edi, Enemy_size
        inc     ebx
        cmp     ebx, [esi+Wave.Count]
        jb      .member
        add     esi, Wave_size
        cmp     dword [esi], END_OF_WAVES
        jne     .wave
        mov     eax, [ebp+.waveTime]
        add     eax, BOSS_PAUSE
        mov     [BossTime], eax
endproc

proc InitializeEnemy, enemy, wave, member, waveTime
        mov     edi, [ebp+.enemy]
        mov     esi, [ebp+.wave]
        mov     ebx, [esi+Wave.Kind]
        mov     [edi+Enemy.Kind], ebx
        copy    [edi+Body.Picture], [ebx+Kind.Picture]
        copy    [edi+Body.Width], [ebx+Kind.Width]
        copy    [edi+Body.Height], [ebx+Kind.Height]
        copy    [edi+Enemy.Life], [ebx+Kind.Life]
        copy    [edi+Body.VelX], [esi+Wave.VelX]
        copy    [edi+Body.VelY], [esi+Wave.VelY]
        copy    [edi+Enemy.AccX], [esi+Wave.AccX]
        copy    [edi+Enemy.AccY], [esi+Wave.AccY]

        mov     eax, [ebp+.member]
        imul    eax, [esi+Wave.Stagger]
        add     eax, [ebp+.waveTime]
        mov     [edi+Enemy.StartTime], eax

        mov     eax, [ebp+.member]
        imul    eax, [esi+Wave.Spacing]
        add     eax, [esi+Wave.X]
        add     eax, eax
        sub     eax, [ebx+Kind.Width]
        shl     eax, FRACTION_BITS - 1
        mov     [edi+Body.PosX], eax
        imul    eax, [esi+Wave.Y], 2
        sub     eax, [ebx+Kind.Height]
        shl     eax, FRACTION_BITS - 1
        mov     [edi+Body.PosY], eax
endproc

; Sends in the enemies whose time has come. Unused elements have a time of 0, and
; _EnemyCounter is at least 1 here.
proc _ActivateEnemies
        mov     eax, [_EnemyCounter]
        for_each esi, _EnemyArray, MAX_ENEMIES, Enemy_size
        cmp     [esi+Enemy.StartTime], eax
        jne     .next
        mov     dword [esi+Body.IsActive], 1
.next:  end_for
endproc

proc _UpdateEnemyPositions
        for_each esi, _EnemyArray, MAX_ENEMIES, Enemy_size
        cmp     dword [esi+Body.IsActive], 0
        je      .next
        mov     eax, [esi+Enemy.AccY]
        add     [esi+Body.VelY], eax
        mov     eax, [esi+Enemy.AccX]
        add     [esi+Body.VelX], eax

        mov     ebx, [esi+Enemy.Kind]   ; a weaver reverses its acceleration at full speed
        mov     ecx, [ebx+Kind.Weave]
        jecxz   .move
        mov     edx, [esi+Body.VelX]
        xor     eax, edx
        js      .move                   ; it is slowing down already
        absolute_value edx
        cmp     edx, ecx
        jl      .move
        neg     dword [esi+Enemy.AccX]

.move:  advance esi
        invoke  RemoveIfOutside, esi, ENEMY_MARGIN
.next:  end_for
endproc

proc _DrawAllEnemies
        for_each esi, _EnemyArray, MAX_ENEMIES, Enemy_size
        cmp     dword [esi+Body.IsActive], 0
        je      .next
        invoke  DrawBody, esi
        cmp     dword [esi+Enemy.Flash], 0
        je      .next
        dec     dword [esi+Enemy.Flash]
        invoke  DrawHitFlash, esi
.next:  end_for
endproc
