; Making a new universe.

PLANET_SPACING  equ 55555555h           ; a third of the way across space
PLANET_JITTER   equ 1100 * PIXEL
CLEARANCE       equ 200                 ; pixels kept free around a planet's middle
SAFE_DISTANCE   equ 900                 ; and around the player, when ships appear
ORBIT           equ 125 * PIXEL
FIRST_DOUBLOONS equ 300
FIRST_MISSILES  equ 4

        section .data
Population:     dd KIND_ASTEROID, 170,  KIND_ROCK, 150,  KIND_COINS, 40
                dd KIND_RAIDER, 20,  KIND_TRADER, 28,  KIND_NAVY, 12
POPULATIONS     equ ($ - Population) / 8

        section .text
proc _GenerateUniverse
        clear   SavedState, EndOfSavedState - SavedState
        call    RebuildRows
        call    GeneratePlanets
        call    GenerateStars
        call    GenerateMarkets

        mov     eax, [Planets+Object.X]
        add     eax, ORBIT
        invoke  MakeObject, OurShip, KIND_PLAYER, eax, [Planets+Object.Y]
        mov     dword [OurShip+Object.IsOurs], 1
        mov     dword [Doubloons], FIRST_DOUBLOONS
        mov     dword [Missiles], FIRST_MISSILES

        for_each esi, Population, POPULATIONS, 8
        mov     ebx, [esi+4]
.one:   invoke  Scatter, [esi]
        dec     ebx
        jnz     .one
        end_for
endproc

; The planets lie on a grid of three by three, each some way off its point.
proc GeneratePlanets
        xor     ebx, ebx
        for_each esi, Planets, PLANETS, Object_size
        mov     eax, ebx
        xor     edx, edx
        mov     ecx, 3
        div     ecx
        imul    edx, PLANET_SPACING
        imul    ecx, eax, PLANET_SPACING
        random_below PLANET_JITTER
        lea     edx, [edx+eax+(PLANET_SPACING-PLANET_JITTER)/2]
        random_below PLANET_JITTER
        lea     ecx, [ecx+eax+(PLANET_SPACING-PLANET_JITTER)/2]
        invoke  MakeObject, esi, KIND_PLANET, edx, ecx
        mov     [esi+Object.Variant], ebx
        inc     ebx
        end_for
endproc

proc GenerateStars
        for_each esi, StarArray, STARS, Star_size
        call    Random
        mov     [esi+Star.X], eax
        call    Random
        mov     [esi+Star.Y], eax
        random_below 2
        inc     eax
        mov     [esi+Star.Depth], eax
        call    Random
        mov     [esi+Star.Frame], eax
        end_for
endproc

; Makes an object at a random place that is clear of the planets and far from the player.
proc Scatter, kind
        call    Random
        mov     ecx, eax
        call    Random
        invoke  NewObject, [ebp+.kind], ecx, eax
        test    eax, eax
        jz      .return
        mov     esi, eax
        random_below PLANETS
        mov     [esi+Object.Variant], eax
        mov     dword [esi+Object.Timer], 0     ; what lies about from the start stays
        invoke  SetAdrift, esi
.check: invoke  DistanceBetween, esi, OurShip
        cmp     eax, SAFE_DISTANCE
        jb      .again
        invoke  PlanetNear, esi, CLEARANCE
        test    eax, eax
        jz      .return
.again: call    Random
        mov     ecx, eax
        call    Random
        invoke  PlaceObject, esi, ecx, eax
        jmp     .check
endproc

; Gives an object a random heading, and a push that way.
proc SetAdrift, object
        mov     esi, [ebp+.object]
        random_below FULL_TURN
        mov     [esi+Object.Angle], eax
        invoke  TopSpeed, esi
        invoke  Accelerate, esi, [esi+Object.Angle], eax
endproc

; Returns a planet whose middle is within some pixels of an object, or 0.
proc PlanetNear, object, pixels
        for_each esi, Planets, PLANETS, Object_size
        invoke  DistanceBetween, [ebp+.object], esi
        cmp     eax, [ebp+.pixels]
        mov     eax, esi
        jb      .return
        end_for
        xor     eax, eax
endproc
