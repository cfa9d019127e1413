; The battle phase. A cannon inside the walls has one ball in the air at a time.

MAX_BALLS       equ 64
MAX_EXPLOSIONS  equ 32
BALL_SPEED      equ 8                   ; pixels a frame, over the ground
BALL_SIZE       equ 16
BALL_SIZES      equ 4
BLAST_FRAMES    equ 14                  ; of fire, and as many of a splash
BLAST_MARGIN    equ 12                  ; by which its picture overlaps the cell
SIGHT_MARGIN    equ 8

struc Ball
        .Cannon         resd 1          ; the cell that fired it, or 0 if the element is free
        .Target         resd 1          ; the cell where it will land
        .Age            resd 1          ; in frames
        .FlightTime     resd 1
endstruc

struc Explosion
        .IsActive       resd 1
        .Place          resd 1          ; the offset of its cell in the map
        .Start          resd 1          ; the value of _AnimateTick
endstruc

        section .bss
Balls           resb Ball_size * MAX_BALLS
Explosions      resb Explosion_size * MAX_EXPLOSIONS

        section .text
proc BeginBattle, player
        mov     esi, [ebp+.player]
        mov     dword [esi+Player.ToPlace], 1   ; nobody finishes a battle early
        mov     eax, [esi+Player.Foe]
        invoke  MoveCursorTo, esi, [eax+Player.Home]
endproc

; Returns the cell of one of the player's cannons that can fire, or 0.
proc ReadyCannon, player
        mov     esi, [ebp+.player]
        for_each_cell edi
        cmp     byte [edi+Cell.Object], CANNON
        jne     .next
        unless_owned_next edi, esi
        cmp     byte [edi+Cell.Enclosed], 0
        je      .next
        mov     eax, edi
        cmp     byte [edi+Cell.Busy], 0
        je      .return
.next:  end_for
        xor     eax, eax
endproc

proc FireCannon, player
        mov     esi, [ebp+.player]
        invoke  ReadyCannon, esi
        test    eax, eax
        jz      .return
        mov     ebx, eax
        for_each edi, Balls, MAX_BALLS, Ball_size
        cmp     dword [edi+Ball.Cannon], 0
        je      .load
        end_for
        jmp     .return

.load:  mov     byte [ebx+Cell.Busy], 1
        mov     [edi+Ball.Cannon], ebx
        mov     dword [edi+Ball.Age], 0
        cell_at [esi+Player.X], [esi+Player.Y]
        mov     [edi+Ball.Target], eax
        movzx   eax, byte [ebx+Cell.X]
        sub     ecx, eax
        movzx   eax, byte [ebx+Cell.Y]
        sub     edx, eax
        invoke  LengthOf, ecx, edx
        imul    eax, CELL_PIXELS / BALL_SPEED
        inc     eax
        mov     [edi+Ball.FlightTime], eax
        play    FireSound
endproc

; Flies the balls on by a frame. Returns how many balls and explosions are left to watch.
proc UpdateBalls
        xor     ebx, ebx
        for_each esi, Balls, MAX_BALLS, Ball_size
        mov     edi, [esi+Ball.Cannon]
        test    edi, edi
        jz      .next
        inc     ebx
        inc     dword [esi+Ball.Age]
        mov     eax, [esi+Ball.Age]
        cmp     eax, [esi+Ball.FlightTime]
        jb      .next
        mov     byte [edi+Cell.Busy], 0
        mov     dword [esi+Ball.Cannon], 0
        invoke  Strike, [esi+Ball.Target]
.next:  end_for
        for_each esi, Explosions, MAX_EXPLOSIONS, Explosion_size
        add     ebx, [esi+Explosion.IsActive]
        end_for
        mov     eax, ebx
endproc

; A ball turns a wall into rubble, and wears a cannon down. Castles stand.
proc Strike, cell
        mov     esi, [ebp+.cell]
        invoke  StartExplosion, esi
        cmp     byte [esi+Cell.Object], WATER
        jne     .land
        play    SplashSound
        jmp     .return
.land:  play    BlastSound
        cmp     byte [esi+Cell.Object], WALL
        jne     .notWall
        mov     byte [esi+Cell.Object], RUBBLE
.notWall:
        cmp     byte [esi+Cell.Object], PART
        jne     .whole
        mov     esi, [esi+Cell.Anchor]
.whole: cmp     byte [esi+Cell.Object], CANNON
        jne     .return
        dec     byte [esi+Cell.Life]
        jnz     .return
        mov     byte [esi+Cell.Object], WRECK
        call    CountHoldings
endproc

proc StartExplosion, cell
        for_each edi, Explosions, MAX_EXPLOSIONS, Explosion_size
        cmp     dword [edi+Explosion.IsActive], 0
        je      .free
        end_for
        jmp     .return
.free:  mov     dword [edi+Explosion.IsActive], 1
        copy    [edi+Explosion.Start], [_AnimateTick]
        mov     eax, [ebp+.cell]
        sub     eax, Map
        mov     [edi+Explosion.Place], eax
endproc

; Draws each explosion, as a splash if the map has water there, and ends those that are over.
proc _DrawExplosion, DestOff, MapOff, ExplosionArray, ExplosionImage
        mov     esi, [ebp+.ExplosionArray]
        mov     ebx, MAX_EXPLOSIONS
.explosion:
        cmp     dword [esi+Explosion.IsActive], 0
        je      .next
        mov     eax, [_AnimateTick]
        sub     eax, [esi+Explosion.Start]
        cmp     eax, BLAST_FRAMES
        jb      .live
        mov     dword [esi+Explosion.IsActive], 0
        jmp     .next
.live:  mov     edi, [ebp+.MapOff]
        add     edi, [esi+Explosion.Place]
        cmp     byte [edi+Cell.Object], WATER
        jne     .draw
        add     eax, BLAST_FRAMES
.draw:  invoke  DrawOnCell, [ebp+.DestOff], edi, [ebp+.ExplosionImage], eax, \
                -BLAST_MARGIN, -BLAST_MARGIN
.next:  add     esi, Explosion_size
        dec     ebx
        jnz     .explosion
endproc

; Returns one coordinate of a ball's shadow, in pixels. The axis is Cell.X or Cell.Y.
proc GroundPosition, ball, axis
        mov     esi, [ebp+.ball]
        mov     ecx, [ebp+.axis]
        mov     eax, [esi+Ball.Cannon]
        movzx   ebx, byte [eax+ecx]
        shl     ebx, CELL_SHIFT
        add     ebx, CELL_PIXELS / 2    ; a cannon is two cells wide
        mov     eax, [esi+Ball.Target]
        movzx   eax, byte [eax+ecx]
        shl     eax, CELL_SHIFT
        sub     eax, ebx
        imul    dword [esi+Ball.Age]
        idiv    dword [esi+Ball.FlightTime]
        add     eax, ebx
endproc

; Draws each ball above its shadow. It rises on a parabola, and looks larger when high.
proc _DrawCannonBall, DestOff, CannonBallArray, CannonBallImage
        locals  x, y
        mov     esi, [ebp+.CannonBallArray]
        mov     ebx, MAX_BALLS
.ball:  cmp     dword [esi+Ball.Cannon], 0
        je      .next
        invoke  GroundPosition, esi, Cell.X
        mov     [ebp+.x], eax
        invoke  GroundPosition, esi, Cell.Y
        mov     [ebp+.y], eax
        invoke  DrawPicture, [ebp+.DestOff], [ebp+.CannonBallImage], 0, [ebp+.x], eax
        mov     eax, [esi+Ball.FlightTime]
        sub     eax, [esi+Ball.Age]
        imul    eax, [esi+Ball.Age]
        shr     eax, 3                  ; the height, in pixels
        sub     [ebp+.y], eax
        shr     eax, 4
        inc     eax
        clamp   eax, 1, BALL_SIZES
        invoke  DrawPicture, [ebp+.DestOff], [ebp+.CannonBallImage], eax, [ebp+.x], [ebp+.y]
.next:  add     esi, Ball_size
        dec     ebx
        jnz     .ball
endproc

; The sight is faint while no cannon is ready.
proc DrawSight, player
        mov     esi, [ebp+.player]
        invoke  ReadyCannon, esi
        mov     ebx, [esi+Player.Side]
        cmp     eax, 1
        adc     ebx, ebx
        cell_at [esi+Player.X], [esi+Player.Y]
        invoke  DrawOnCell, [_ScreenBuf], eax, SightImage, ebx, -SIGHT_MARGIN, -SIGHT_MARGIN
endproc
