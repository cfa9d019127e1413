; The player's ship.

SHIP_WIDTH      equ 36
SHIP_HEIGHT     equ 40
SHIP_SPEED      equ 5 * PIXEL
SHIP_MIN_X      equ (FIELD_LEFT + 8) * PIXEL
SHIP_MAX_X      equ (FIELD_RIGHT - 8 - SHIP_WIDTH) * PIXEL
SHIP_MIN_Y      equ 16 * PIXEL
SHIP_MAX_Y      equ (SCREEN_HEIGHT - 16 - SHIP_HEIGHT) * PIXEL
SHIP_START_X    equ (SCREEN_WIDTH - SHIP_WIDTH) / 2 * PIXEL
SHIP_START_Y    equ SHIP_MAX_Y - 4 * SHIP_SPEED
MAX_BANK        equ 6                   ; the picture has a frame for every second step
EXHAUST_DROP    equ 36                  ; from the middle of the ship to that of its flames
GLOW_FRAMES     equ 16

DIRECTION_UP    equ 1
DIRECTION_DOWN  equ 2
DIRECTION_LEFT  equ 4
DIRECTION_RIGHT equ 8

        section .text
proc InitializeShip
        clear   _Ship, Ship_size
        mov     dword [_Ship+Body.IsActive], 1
        mov     dword [_Ship+Body.PosX], SHIP_START_X
        mov     dword [_Ship+Body.PosY], SHIP_START_Y
        mov     dword [_Ship+Body.Width], SHIP_WIDTH
        mov     dword [_Ship+Body.Height], SHIP_HEIGHT
        mov     dword [_ShieldEnergy], FULL_ENERGY
        mov     dword [_LifeEnergy], FULL_ENERGY
endproc

%macro steer 2                          ; key, direction
        cmp     byte [_kbdInputs+%1], 0
        je      %%up
        or      dword [_Ship+Ship.direction], %2
%%up:
%endmacro

; Turns the arrow keys into a direction, moves the ship that way, and draws it.
proc _CalcNewCoordinates
        steer   KEY_UP, DIRECTION_UP
        steer   KEY_DOWN, DIRECTION_DOWN
        steer   KEY_LEFT, DIRECTION_LEFT
        steer   KEY_RIGHT, DIRECTION_RIGHT
        call    BankShip
        invoke  _MoveObject, SHIP_WIDTH, SHIP_HEIGHT
        call    DrawShip
endproc

%macro step 4                           ; direction, register, add or sub, speed
        test    dword [_Ship+Ship.direction], %1
        jz      %%no
        %3      %2, %4
%%no:
%endmacro

; Moves the ship in Ship.direction, and resets that. Each boundary is checked by itself,
; so a diagonal move slides along an edge. Returns 0, or -1 if there was no move.
proc _MoveObject, width, height
        mov     esi, [_Ship+Body.PosX]
        mov     edi, [_Ship+Body.PosY]
        step    DIRECTION_LEFT, esi, sub, SHIP_SPEED
        step    DIRECTION_RIGHT, esi, add, SHIP_SPEED
        step    DIRECTION_UP, edi, sub, SHIP_SPEED
        step    DIRECTION_DOWN, edi, add, SHIP_SPEED
        mov     dword [_Ship+Ship.direction], 0

        imul    eax, [ebp+.width], -PIXEL
        add     eax, SHIP_MAX_X + SHIP_WIDTH * PIXEL
        clamp   esi, SHIP_MIN_X, eax
        imul    eax, [ebp+.height], -PIXEL
        add     eax, SHIP_MAX_Y + SHIP_HEIGHT * PIXEL
        clamp   edi, SHIP_MIN_Y, eax

        xor     eax, eax
        cmp     esi, [_Ship+Body.PosX]
        jne     .move
        cmp     edi, [_Ship+Body.PosY]
        jne     .move
        dec     eax
.move:  mov     [_Ship+Body.PosX], esi
        mov     [_Ship+Body.PosY], edi
endproc

; Leans the ship one step towards the way it is steered, or back to level.
proc BankShip
        xor     eax, eax
        step    DIRECTION_LEFT, eax, sub, MAX_BANK
        step    DIRECTION_RIGHT, eax, add, MAX_BANK
        sub     eax, [_Ship+Ship.bank]
        clamp   eax, -1, 1
        add     [_Ship+Ship.bank], eax
endproc

proc DrawShip
        invoke  MiddleOf, _Ship
        add     edx, EXHAUST_DROP
        invoke  DrawSprite, ExhaustPic, [_EnemyCounter], eax, edx
        mov     eax, [_Ship+Ship.bank]
        add     eax, MAX_BANK
        shr     eax, 1
        invoke  DrawOnBody, _Ship, ShipPic, eax
        invoke  DrawGlow, _Ship + Ship.shieldGlow, ShipShieldPic
        invoke  DrawGlow, _Ship + Ship.lifeGlow, LifeDrainPic
endproc

; Plays the ShipShield or LifeDrain animation while its timer runs.
proc DrawGlow, timer, picture
        mov     esi, [ebp+.timer]
        cmp     dword [esi], 0
        je      .return
        mov     eax, GLOW_FRAMES
        sub     eax, [esi]
        shr     eax, 1
        dec     dword [esi]
        invoke  DrawOnBody, _Ship, [ebp+.picture], eax
endproc

; The shield takes a blow if it has enough energy for it. If not, the ship's life does.
proc DamageShip, toShield, toLife
        mov     eax, [_ShieldEnergy]
        sub     eax, [ebp+.toShield]
        jl      .life
        mov     [_ShieldEnergy], eax
        mov     dword [_Ship+Ship.shieldGlow], GLOW_FRAMES
        play    ShieldSound
        jmp     .return
.life:  mov     eax, [_LifeEnergy]
        sub     eax, [ebp+.toLife]
        clamp   eax, 0, FULL_ENERGY
        mov     [_LifeEnergy], eax
        mov     dword [_Ship+Ship.lifeGlow], GLOW_FRAMES
        play    HurtSound
endproc
