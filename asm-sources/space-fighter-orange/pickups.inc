; What a supply carrier leaves behind: whichever the ship needs most.

PICKUP_SIZE     equ 28
PICKUP_SPEED    equ 3 * PIXEL / 2
SHIELD_GIFT     equ 200
REPAIR_GIFT     equ 120
RAPID_FIRE_TIME equ 12 * FRAME_RATE

        section .text
proc DropPickup, x, y
        mov     eax, RepairGiftPic
        cmp     dword [_LifeEnergy], FULL_ENERGY - REPAIR_GIFT
        jle     .drop
        mov     eax, ShieldGiftPic
        cmp     dword [_ShieldEnergy], FULL_ENERGY - SHIELD_GIFT
        jle     .drop
        mov     eax, RapidGiftPic
.drop:  invoke  NewBody, Pickups, MAX_PICKUPS, eax, PICKUP_SIZE, [ebp+.x], [ebp+.y]
        test    eax, eax
        jz      .return
        mov     dword [eax+Body.VelY], PICKUP_SPEED
endproc

proc UpdatePickups
        for_each esi, Pickups, MAX_PICKUPS, Body_size
        cmp     dword [esi+Body.IsActive], 0
        je      .next
        invoke  DrawBody, esi
        advance esi
        invoke  RemoveIfOutside, esi, PICKUP_SIZE
        cmp     dword [_Ship+Body.IsActive], 0
        je      .next
        invoke  BodiesCollide, esi, _Ship
        test    eax, eax
        jnz     .next
        mov     dword [esi+Body.IsActive], 0
        invoke  TakePickup, [esi+Body.Picture]
.next:  end_for
endproc

%macro recharge 2                       ; energy, amount
        mov     eax, [%1]
        add     eax, %2
        clamp   eax, 0, FULL_ENERGY
        mov     [%1], eax
%endmacro

proc TakePickup, picture
        play    PickupSound
        cmp     dword [ebp+.picture], ShieldGiftPic
        je      .shield
        cmp     dword [ebp+.picture], RepairGiftPic
        je      .repair
        mov     dword [_Ship+Ship.rapidFire], RAPID_FIRE_TIME
        jmp     .return
.shield:
        recharge _ShieldEnergy, SHIELD_GIFT
        jmp     .return
.repair:
        recharge _LifeEnergy, REPAIR_GIFT
endproc
