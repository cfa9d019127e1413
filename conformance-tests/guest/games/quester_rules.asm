; Quester's own routines, against the rules and numbers of its design.
%include "../test.inc"
%include "real.inc"
%include "parts.asm"

; Put index, column, row
%macro Put 3
        mov     bx, Offset(%1)
        mov     cx, %2
        mov     dx, %3
        call    ActivateObject
%endmacro

%define Field(index, name) [Obj(index) + name]

Main:   call    AllocScreenBuffer
        call    AllocateBuffers
        call    Positions
        call    Boxes
        call    Damage
        call    Pickups
        call    Guns
        call    Pursuit
        call    Homing
        call    TrailingOption
        call    Asteroids
        call    Boss
        call    Scrolling
        call    Clock
        done

Fail:   jmp     ExitWithMessage

; Reset: every object as SetupGamePlay leaves it, but without pictures.
Reset:  xor     ax, ax
.next:  call    FindKind
        call    InitObject
        inc     ax
        cmp     ax, NumObjects
        jb      .next
        mov     word [PlayerScore], 0
        mov     byte [NumberLives], 8
        mov     byte [GraceTimer], 0
        ret

Positions:
        mov     di, InitialMousePosition
        call    DiConvert
        expect  bx, 100, "32100 is column 100"
        expect  cx, 100, "32100 is row 100"
        mov     bx, 319
        mov     cx, 199
        call    XyConvert
        expect  di, 63999, "the last pixel"
        mov     di, 32100
        mov     cx, UP_LEFT
        mov     dl, 3
        call    CalcNewPosition
        expect  di, 31137, "position + speed * path"
        call    Reset
        Put     GunIndex, 300, 50
        mov     word Field(GunIndex, Path), RIGHT
        mov     ax, GunIndex
        call    UpdateObject
        expect  word Field(GunIndex, CurPosition), 16310, "a shot flies 10 pixels a frame"
        call    UpdateObject
        call    UpdateObject
        expect  byte Field(GunIndex, Active), 0, "a shot that leaves the screen is inactive"
        mov     bp, 2000
.random:
        call    Random200Num
        expect_range cx, 0, 200, "Random200Num"
        call    Random320Num
        expect_range cx, 0, 320, "Random320Num"
        dec     bp
        jnz     .random
        ret

; The ship's box is columns 4 to 29 and rows 11 to 18; enemy 0's is 5 to 31 and 9 to 21.
%macro Meets 4
        Put     EnemyIndex, %1, %2
        mov     ax, ShipIndex
        call    CollisionCheck
        expect  bx, %3 * Offset(23), %4
%endmacro

Boxes:  call    Reset
        Put     ShipIndex, 100, 100
        Meets   124, 100, 1, "nose touches"
        Meets   125, 100, 0, "nose misses by a pixel"
        Meets   73, 100, 1, "tail touches"
        Meets   72, 100, 0, "tail misses by a pixel"
        Meets   100, 109, 1, "belly touches"
        Meets   100, 110, 0, "belly misses, though the pictures overlap"
        Meets   100, 90, 1, "back touches"
        Meets   100, 89, 0, "back misses"
        Put     FuelIndex, 100, 100
        call    CollisionCheck
        expect  bx, Offset(21), "the ship meets fuel"
        Put     GunIndex, 100, 105
        mov     bx, GunIndex
        call    Collision_Check
        expect  al, 0, "a shot passes through fuel"
        ret

; Kills type, shots, points
%macro Kills 3
        call    Reset
        Put     EnemyIndex + %1, 200, 50
        call    ShootDown
        expect  cx, %2, "shots to kill an enemy"
        expect  word [PlayerScore], %3, "points for an enemy"
%endmacro

; ShootDown: BX = offset; returns CX = shots
ShootDown:
        xor     cx, cx
.shot:  mov     ax, GunIndex
        call    EnemyHit
        inc     cx
        cmp     byte [object + bx + Active], 0
        jne     .shot
        ret

Damage: Kills   0, 5, 50
        Kills   1, 5, 100
        Kills   2, 3, 75
        Kills   3, 2, 75
        Kills   4, 5, 35
        Kills   5, 2, 50
        Kills   6, 2, 100
        Kills   7, 3, 100
        Kills   8, 10, 100
        Kills   16, 10, 100
        call    Reset
        Put     EnemyIndex + 8, 200, 50
        Put     MissileIndex, 200, 50
        mov     bx, MissileIndex
        call    Collision_Check
        expect  al, 1, "the missile hits"
        expect  byte Field(EnemyIndex + 8, Strength), 5, "a missile does 5"
        expect  byte Field(MissileIndex, Active), 0, "and is spent"
        expect  byte Field(HitIndex, Active), 1, "a wounded enemy shows the hit"
        Put     ShipIndex, 100, 100
        Put     EnemyIndex, 100, 100
        call    MainShipHit
        expect  byte Field(ShipIndex, Active), 0, "an enemy kills the ship"
        expect  byte [NumberLives], 7, "and takes a life"
        ret

Pickups:
        call    Reset
        Put     ShipIndex, 100, 100
        expect  byte Field(ShipIndex, Strength), 63, "a full tank"
        mov     byte Field(ShipIndex, Strength), 20
        mov     bx, Offset(FuelIndex)
        call    MainShipHit
        expect  byte Field(ShipIndex, Strength), 45, "fuel adds 25"
        call    MainShipHit
        expect  byte Field(ShipIndex, Strength), 63, "up to 63"
        mov     byte [NumberOfMissiles], 2
        mov     bx, Offset(OptionUpgradeIndex)
        call    MainShipHit
        expect  byte [NumberOfMissiles], 7, "an upgrade brings 5 missiles"
        expect  byte Field(OptionIndex, Active), 1, "and the option"
        expect  byte Field(OptionIndex, Strength), 50, "of strength 50"
.second:
        inc     word [scount]
        call    BurnFuel
        call    BurnFuel
        cmp     word [scount], 10
        jb      .second
        expect  byte Field(ShipIndex, Strength), 58, "fuel drains every other second"
        mov     al, 58
        call    DrainFuel
        expect  byte [NumberLives], 7, "an empty tank costs a life"
        mov     word [millicount], 511
        call    SpawnFuel
        expect  byte Field(FuelIndex, Active), 0, "no fuel comes in frame 511"
        inc     word [millicount]
        call    SpawnFuel
        expect  byte Field(FuelIndex, Active), 1, "fuel comes in frame 512"
        ret

Guns:   call    Reset
        mov     si, Offset(ShipIndex)
        times 9 call FireGun
        call    FindNonActiveGun
        expect  bx, 15, "the tenth shot is object 15"
        call    FireGun
        call    FindNonActiveGun
        expect_carry 1, "there is no eleventh"
        ret

Pursuit:
        call    Reset
        Put     ShipIndex, 20, 20
        mov     bx, Offset(EnemyIndex + 1)
        mov     ax, 5 << 8 | 1
        mov     dx, 1
        mov     si, 120
        call    New_Enemy
        expect  word Field(EnemyIndex + 1, Points), 100, "points of 1 keep the default"
        mov     word Field(EnemyIndex + 1, Path), AI
        mov     ax, EnemyIndex + 1
        mov     cx, 150
.frame: call    EnemyUpdate
        loop    .frame
        expect  word Field(EnemyIndex + 1, Column), 170, "AI: half way across"
        expect_range word Field(EnemyIndex + 1, Row), 68, 72, "AI: half way up, so on the line"
        ret

Homing: call    Reset
        Put     ShipIndex, 100, 100
        Put     EnemyIndex, 20, 100
        Put     EnemyIndex + 1, 250, 10
        Put     EnemyIndex + 2, 180, 140
        mov     byte [NumberOfMissiles], 2
        mov     byte [MouseRightDown], 1
        call    FireMissile
        call    FireMissile
        expect  byte [NumberOfMissiles], 1, "one missile flies at a time"
        mov     ax, MissileIndex
        mov     bx, Offset(MissileIndex)
        mov     cx, 40
.frame: inc     word Field(MissileIndex, Age)
        call    MissileUpdate
        cmp     byte Field(MissileIndex, Active), 0
        loopne  .frame
        expect  byte Field(EnemyIndex + 1, Active), 0, "it kills the first enemy ahead"
        expect  byte Field(EnemyIndex + 2, Active), 1, "not the nearest"
        expect  byte Field(EnemyIndex, Active), 1, "nor one behind"
        ret

TrailingOption:
        call    Reset
        Put     OptionIndex, 0, 0
        Put     ShipIndex, 100, 40
        mov     ax, 32100
        call    FloodOptionArray
        times 15 call OptionUpdate
        expect  word Field(OptionIndex, Row), 100, "the option lags for 15 frames"
        call    OptionUpdate
        expect  word Field(OptionIndex, Row), 40, "and then follows"
        ret

Asteroids:
        mov     di, At(100, 10)
        call    CheckAsteroidDir
        expect  word Field(CloseAsteroidIndex0 + 3, Path), 319, "near the top they fall"
        call    RandomAsteroidLocation
        expect_range di, 0, 319, "from the top"
        mov     di, At(100, 140)
        call    CheckAsteroidDir
        expect  word Field(FarAsteroidIndex0 + 3, Path), -321, "near the bottom they rise"
        mov     di, At(100, 80)
        call    CheckAsteroidDir
        call    RandomAsteroidLocation
        call    DiConvert
        expect  bx, 319, "otherwise they come from the right"
        ret

Boss:   call    Reset
        call    ArmBoss
        call    ActivateEndBoss
        mov     ax, MissileIndex
        mov     bx, Offset(CoreIndex)
        call    EnemyHit
        expect  byte Field(CoreIndex, Strength), 80, "guards protect the core"
        mov     bx, Offset(GuardIndex)
.guard: call    ShootDown
        add     bx, OBJECTTYPE_size
        cmp     bx, Offset(CoreIndex)
        jb      .guard
        call    ShootDown
        expect  cx, 80, "the bare core takes 10 * BossStrength"
        ret

Scrolling:
        mov     fs, [back1]
        mov     byte [fs:0], 11
        mov     gs, [back2]
        mov     byte [gs:2], 22
        mov     word [BackStart], 322
        call    DrawBackground
        expect  byte [es:0], 22, "322 starts at the second bitmap's third column"
        expect  byte [es:318], 11, "and wraps to the first bitmap"
        ret

; In 36 ticks of the BIOS, 1.98 s, the quickened timer must tick 79 times.
Clock:  call    InstallTimer
        call    GetTick
        mov     bx, cx
.align: call    GetTick
        cmp     cx, bx
        je      .align
        call    ResetTimer
        mov     bp, 36
.tick:  mov     bx, cx
.wait:  hlt
        call    GetTick
        cmp     cx, bx
        je      .wait
        dec     bp
        jnz     .tick
        call    DeInstallTimer
        imul    ax, [scount], 40
        add     ax, [count]
        expect_range ax, 78, 80, "40 ticks a second, with the BIOS's clock kept right"
        ret
