; The pilots of the other ships, and the player's autopilot. All use the player's controls.

SIGHT_RANGE     equ 520                 ; in pixels
GUN_RANGE       equ 330
KEEP_AWAY       equ 170
ARRIVED         equ 220
ON_TARGET       equ 8                   ; in 256ths of a turn
ROUGHLY_AHEAD   equ 40
AMBUSH_DISTANCE equ 900 * PIXEL
AMBUSH_ARC      equ FULL_TURN / 4
TORPEDO_ODDS    equ 14
AIMING_SPEED    equ 12 * PIXEL          ; more than any ship can do

        section .text
; Turns a ship towards a heading, and thrusts if asked to and nearly facing it.
; Returns how far off the heading it is.
proc Steer, ship, heading, SpeedChange
        mov     esi, [ebp+.ship]
        mov     eax, [ebp+.heading]
        sub     eax, [esi+Object.Angle]
        movsx   ebx, al
        mov     ecx, TURN_RIGHT
        test    ebx, ebx
        jns     .size
        mov     ecx, TURN_LEFT
        neg     ebx
.size:  cmp     ebx, TURN_RATE
        jae     .speed
        xor     ecx, ecx
.speed: mov     eax, [ebp+.SpeedChange]
        cmp     ebx, ROUGHLY_AHEAD
        jbe     .change
        and     eax, ~FASTER
.change:
        invoke  _ChangeVelocity, esi, eax, ecx
        mov     eax, ebx
endproc

; Flies at an object, aiming off so as to cancel the ship's sideways drift.
proc FlyTo, ship, goal
        mov     esi, [ebp+.ship]
        invoke  BearingOf, esi, [ebp+.goal]
        invoke  VectorOf, eax, AIMING_SPEED
        sub     eax, [esi+Object.VelX]
        sub     edx, [esi+Object.VelY]
        invoke  AngleOf, eax, edx
        invoke  Steer, esi, eax, FASTER
endproc

; Sails from planet to planet.
proc Cruise, ship
        mov     esi, [ebp+.ship]
        planet_at edi, [esi+Object.Variant]
        invoke  FlyTo, esi, edi
        invoke  DistanceBetween, esi, edi
        cmp     eax, ARRIVED
        jae     .return
        random_below PLANETS
        mov     [esi+Object.Variant], eax
endproc

; Attacks the player if in sight or angry, and cruises otherwise.
proc Hunt, ship, keypress
        mov     esi, [ebp+.ship]
        cmp     dword [OurShip+Object.Kind], KIND_FREE
        je      .cruise
        invoke  DistanceBetween, esi, OurShip
        mov     ebx, eax
        cmp     ebx, SIGHT_RANGE
        jb      .attack
        cmp     dword [esi+Object.Timer], 0
        jne     .attack
.cruise:
        invoke  Cruise, esi
        jmp     .return
.attack:
        invoke  BearingOf, esi, OurShip
        xor     ecx, ecx
        cmp     ebx, KEEP_AWAY
        seta    cl                      ; FASTER, or coast
        invoke  Steer, esi, eax, ecx
        cmp     eax, ON_TARGET
        ja      .return
        cmp     ebx, GUN_RANGE
        ja      .return
        invoke  _FireWeapon, esi, [ebp+.keypress]
endproc

proc FlyRaider, ship
        invoke  Hunt, [ebp+.ship], FIRE_GUN
endproc

proc FlyGalleon, ship
        mov     ecx, FIRE_GUN
        random_below TORPEDO_ODDS
        test    eax, eax
        jnz     .hunt
        mov     ecx, FIRE_MISSILE
.hunt:  invoke  Hunt, [ebp+.ship], ecx
endproc

proc FlyNavy, ship
        cmp     dword [Notoriety], 0
        je      .patrol
        invoke  Hunt, [ebp+.ship], FIRE_GUN
        jmp     .return
.patrol:
        invoke  Cruise, [ebp+.ship]
endproc

; A trader runs from the player once it has been shot at.
proc FlyTrader, ship
        mov     esi, [ebp+.ship]
        cmp     dword [esi+Object.Timer], 0
        jne     .flee
        invoke  Cruise, esi
        jmp     .return
.flee:  invoke  BearingOf, OurShip, esi
        invoke  Steer, esi, eax, FASTER
endproc

; Brings raiders from the far parts of space to lie in wait ahead of the player.
proc Ambush, raiders
        for_each esi, Objects, MAX_OBJECTS, Object_size
        cmp     dword [esi+Object.Kind], KIND_RAIDER
        jne     .next
        invoke  _IsMoving, esi
        cmp     eax, MOVING
        je      .next
        random_below AMBUSH_ARC
        add     eax, [OurShip+Object.Angle]
        sub     eax, AMBUSH_ARC / 2
        invoke  VectorOf, eax, AMBUSH_DISTANCE
        add     eax, [OurShip+Object.X]
        add     edx, [OurShip+Object.Y]
        invoke  PlaceObject, esi, eax, edx
        mov     dword [esi+Object.Timer], ANGER_TIME
        dec     dword [ebp+.raiders]
        jz      .return
.next:  end_for
endproc
