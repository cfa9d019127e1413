; Missions: pick a parcel up on one planet, and deliver it to another. Enough of them earn
; the news of where the treasure galleon sails.

BASE_REWARD     equ 250                 ; and an eighth of the distance, and a bonus
REWARD_STEP     equ 100                 ;   for each delivery so far
DELIVERIES_FOR_GALLEON equ 4
MOST_AMBUSHERS  equ 4

        section .data
Parcels:        row "a sealed chest", "a talking parrot", "half a star map", "the duke's ransom"
                row "a crate of eye patches", "a stolen crown"
PARCELS         equ ($ - Parcels) / 4

        section .text
; Returns a random planet other than one.
proc AnotherPlanet, planet
        random_below PLANETS - 1
        cmp     eax, [ebp+.planet]
        jb      .return
        inc     eax
endproc

proc OfferMission
        invoke  AnotherPlanet, [Port]
        mov     [MissionFrom], eax
        planet_at esi, eax
        invoke  AnotherPlanet, eax
        mov     [MissionTo], eax
        planet_at edi, eax
        random_below PARCELS
        mov     [MissionParcel], eax
        invoke  DistanceBetween, esi, edi
        shr     eax, 3
        imul    ecx, [Deliveries], REWARD_STEP
        lea     eax, [eax+ecx+BASE_REWARD]
        mov     [MissionReward], eax
endproc

proc AcceptMission
        cmp     dword [MissionStage], NO_MISSION
        je      .accept
        invoke  Refuse, `Finish the job\nthat you have.`
        jmp     .return
.accept:
        mov     dword [MissionStage], FETCHING
        copy    [Destination], [MissionFrom]
        play    CoinSound
        invoke  Announce, `Good. Your course\nis set for %s.`, [PlaceNames+eax*4]
endproc

; Does whatever the mission calls for on the planet that the player has landed on.
proc AdvanceMission
        mov     ebx, [MissionParcel]
        mov     eax, [Port]
        cmp     dword [MissionStage], FETCHING
        jb      .offer
        ja      .deliver
        cmp     eax, [MissionFrom]
        jne     .return
        mov     dword [MissionStage], CARRYING
        copy    [Destination], [MissionTo]
        play    CoinSound
        invoke  Announce, `Here it is:\n%s.\nRaiders know of it,\nso look sharp.`, [Parcels+ebx*4]
        jmp     .return
.deliver:
        cmp     eax, [MissionTo]
        jne     .return
        mov     dword [MissionStage], NO_MISSION
        inc     dword [Deliveries]
        mov     eax, [MissionReward]
        add     [Doubloons], eax
        play    FanfareSound
        invoke  Announce, `At last,\n%s!\nHere are your\n%d doubloons.`, [Parcels+ebx*4], eax
        cmp     dword [Deliveries], DELIVERIES_FOR_GALLEON
        jne     .offer
        call    RevealGalleon
.offer: call    OfferMission
endproc

; The galleon sails half of space away.
proc RevealGalleon
        mov     eax, [OurShip+Object.X]
        btc     eax, 31
        invoke  MakeObject, Prize, KIND_GALLEON, eax, [OurShip+Object.Y]
        mov     dword [Destination], PLANETS
        invoke  Announce, \
                `Your pay, and a secret:\nthe treasure galleon\nis on your chart.\nGo well armed.`
endproc

; Whoever sets out with a parcel is waited for, by more raiders each time.
proc WaylayCourier
        cmp     dword [MissionStage], CARRYING
        jne     .return
        mov     eax, [Deliveries]
        inc     eax
        clamp   eax, 1, MOST_AMBUSHERS
        invoke  Ambush, eax
endproc

; Writes a line on what to do next.
proc DrawObjective, x, y
        mov     eax, [MissionStage]
        mov     edx, [MissionParcel]
        mov     edx, [Parcels+edx*4]
        mov     ecx, [MissionFrom]
        cmp     eax, FETCHING
        je      .place
        mov     ecx, [MissionTo]
        ja      .place
        mov     edx, DELIVERIES_FOR_GALLEON
        sub     edx, [Deliveries]
        jg      .place
        mov     eax, CARRYING + 1
        cmp     dword [Prize+Object.Kind], KIND_FREE
        jne     .place
        inc     eax
.place: invoke  DrawText, LeftText, [ebp+.x], [ebp+.y], [Objectives+eax*4], edx, [PlaceNames+ecx*4]
endproc

        section .data
Objectives:     row "Land and take a job. %d more will win you a secret."
                row "Pick up %s on %s."
                row "Deliver %s to %s."
                row "Sink the galleon, and take its treasure."
                row "You are the Pirate King. There is always more booty."
