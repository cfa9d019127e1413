; The player's ship, and the option that trails it on a rope.

KeySpeed        equ 4                   ; pixels a frame, when flown by the arrow keys
GripX           equ 16                  ; the point of the picture that follows the mouse
GripY           equ 15
OptionGap       equ 22                  ; how far behind the ship the option rests
GraceFrames     equ 2 * GameSpeed       ; a new ship cannot be hurt for this long
WreckFrames     equ 3 * GameSpeed / 2
EscapeFrames    equ 3 * GameSpeed       ; holding both buttons this long leaves the game

section .bss

OptionArray     resw OptionDelay        ; the ship's last positions, in a ring
OptionCursor    resw 1                  ; the oldest of them
AnimatedShip    resw 1
Mouseleftdown   resb 1
MouseRightDown  resb 1
BothHeld        resb 1                  ; frames
LastMousePlace  resd 1
GraceTimer      resb 1
WreckTimer      resb 1
LastFuelSecond  resw 1

section .text

; InitMouse: resets the driver, and starts the pointer at the centre left.
InitMouse:
        call    ResetMouse
        ; falls through

CentreMouse:
        pusha
        mov     di, InitialMousePosition
        call    DiConvert
        mov     dx, cx
        add     dx, GripY
        lea     cx, [bx + GripX]
        shl     cx, 1                   ; the driver counts 640 columns
        call    PlaceMouse
        popa
        ret

; LaunchShip: puts the ship on the field, with its option if it has one.
LaunchShip:
        pusha
        mov     byte [Obj(ShipIndex) + Active], 1
        mov     byte [GraceTimer], GraceFrames
        mov     byte [WreckTimer], 0
        cmp     byte [Obj(OptionIndex) + Strength], 0
        setne   [Obj(OptionIndex) + Active]
        call    FollowMouse
        mov     ax, [Obj(ShipIndex) + CurPosition]
        call    FloodOptionArray
        popa
        ret

; Mousemove: flies the ship and fires its weapons, as the mouse or the keys say.
Mousemove:
        pusha
        call    PollMouse
        call    SteerByKeys
        call    CheckEscape
        mov     ah, [MouseButtons]
        or      ah, [MousePressed]
        mov     al, ah
        and     al, MOUSE_LEFT
        or      al, [KeyDown + KEY_SPACE]
        setnz   [Mouseleftdown]
        and     ah, MOUSE_RIGHT
        or      ah, [KeyDown + KEY_CTRL]
        setnz   [MouseRightDown]
        cmp     byte [Obj(ShipIndex) + Active], 0
        je      .done
        call    FollowMouse
        call    FireGuns
        call    FireMissile
.done:  popa
        ret

; CheckEscape: both buttons lead to the menu, but only when held on a mouse that lies still, as a
; fight presses both too.
CheckEscape:
        push    eax
        mov     eax, [MouseX]           ; and MouseY
        cmp     eax, [LastMousePlace]
        mov     [LastMousePlace], eax
        pop     eax
        jne     .fight
        cmp     byte [MouseButtons], MOUSE_LEFT | MOUSE_RIGHT
        je      .held
.fight: mov     byte [BothHeld], 0
        ret
.held:  inc     byte [BothHeld]
        cmp     byte [BothHeld], EscapeFrames
        jb      .done
        mov     byte [exitflag], EXIT_TO_MENU
.done:  ret

; SteerByKeys: an arrow key moves the mouse, so that the two never disagree.
SteerByKeys:
        pusha
        mov     al, [KeyDown + KEY_RIGHT]
        sub     al, [KeyDown + KEY_LEFT]
        movsx   cx, al
        mov     al, [KeyDown + KEY_DOWN]
        sub     al, [KeyDown + KEY_UP]
        movsx   dx, al
        or      al, cl
        jz      .done
        imul    cx, KeySpeed
        imul    dx, KeySpeed
        add     cx, [Obj(ShipIndex) + Column]
        add     dx, [Obj(ShipIndex) + Row]
        add     cx, GripX
        add     dx, GripY
        shl     cx, 1
        call    PlaceMouse
.done:  popa
        ret

; FollowMouse: puts the ship under the mouse, but within the field.
FollowMouse:
%macro Clamp 2
        test    %1, %1
        jns     %%low
        xor     %1, %1
%%low:  cmp     %1, %2
        jle     %%high
        mov     %1, %2
%%high:
%endmacro
        pusha
        mov     cx, [MouseX]
        shr     cx, 1
        sub     cx, GripX
        Clamp   cx, SCREEN_WIDTH - SpriteSize
        mov     dx, [MouseY]
        sub     dx, GripY
        Clamp   dx, LowestRow
        mov     bx, Offset(ShipIndex)
        call    PlaceObject
        popa
        ret

; ShipUpdate: a behaviour. Draws the ship, blinking while it is safe, and turns the asteroids.
ShipUpdate:
        pusha
        mov     di, [Obj(ShipIndex) + CurPosition]
        call    CheckAsteroidDir
        cmp     byte [GraceTimer], 0
        je      .draw
        dec     byte [GraceTimer]
        test    byte [GraceTimer], 2
        jnz     .fuel
.draw:  mov     ax, [AnimatedShip]
        and     ax, NumShips - 1
        add     ax, ShipIndex
        call    DrawBMP
.fuel:  call    BurnFuel
        popa
        ret

; BurnFuel: takes one unit at the start of every other second.
BurnFuel:
        push    ax
        mov     ax, [scount]
        cmp     ax, [LastFuelSecond]
        je      .done
        mov     [LastFuelSecond], ax
        test    ax, AutoFuelDrainRate
        jnz     .done
        mov     al, 1
        call    DrainFuel
.done:  pop     ax
        ret

; DrainFuel: a ship without fuel is lost.
; In:  AL = units
DrainFuel:
        sub     [Obj(ShipIndex) + Strength], al
        jbe     WreckShip
        ret

; WreckShip: blows up the ship and its option, and takes a life.
WreckShip:
        pusha
        mov     byte [Obj(ShipIndex) + Active], 0
        mov     byte [Obj(ShipIndex) + Strength], 0
        mov     di, [Obj(ShipIndex) + CurPosition]
        call    ExplodeUpdate
        Play    WreckSound
        mov     bx, Offset(OptionIndex)
        cmp     byte [object + bx + Active], 0
        je      .life
        call    BlowUp
.life:  dec     byte [NumberLives]
        mov     byte [WreckTimer], WreckFrames
        popa
        ret

; CheckWreck: a while after a death, clears the field for the next ship, or ends the game.
CheckWreck:
        cmp     byte [WreckTimer], 0
        je      .done
        dec     byte [WreckTimer]
        jnz     .done
        cmp     byte [NumberLives], 0
        je      .lost
        call    DeActivateEveryone
        mov     byte [Obj(ShipIndex) + Strength], ShipStrength
        call    LaunchShip
        push    word [bossready]
        pop     word [Bosskilledus]
.done:  ret
.lost:  mov     byte [exitflag], EXIT_LOST
        ret

; FloodOptionArray: makes the option forget where the ship has been.
; In:  AX = screen address
FloodOptionArray:
        push    bx
        mov     bx, 2 * (OptionDelay - 1)
.next:  mov     [OptionArray + bx], ax
        sub     bx, 2
        jns     .next
        pop     bx
        ret

; OptionUpdate: a behaviour. The option goes where the ship was, and wears down what it touches.
OptionUpdate:
        pusha
        mov     si, [OptionCursor]
        mov     di, [Obj(ShipIndex) + CurPosition]
        xchg    di, [OptionArray + si]
        add     si, 2
        cmp     si, 2 * OptionDelay
        jb      .place
        xor     si, si
.place: mov     [OptionCursor], si
        call    DiConvert
        mov     dx, cx
        lea     cx, [bx - OptionGap]
        mov     bx, Offset(OptionIndex)
        call    PlaceObject
        call    DrawRope
        mov     ax, OptionIndex
        call    UpdateObject
        call    CollisionCheck
        test    bx, bx
        jz      .done
        mov     ax, GunIndex            ; a touch does a shot's damage
        call    EnemyHit
        mov     bx, Offset(OptionIndex)
        dec     byte [object + bx + Strength]
        jnz     .done
        call    BlowUp
.done:  popa
        ret

; DrawRope: from the ship's tail to the option.
DrawRope:
        pusha
        mov     bx, [Obj(ShipIndex) + Column]
        mov     cx, [Obj(ShipIndex) + Row]
        add     bx, ShipXa + 4
        add     cx, GripY
        mov     si, [Obj(OptionIndex) + Column]
        mov     dx, [Obj(OptionIndex) + Row]
        add     si, GripX
        add     dx, GripY
        mov     al, GOLD
        call    DrawBeads
        popa
        ret
