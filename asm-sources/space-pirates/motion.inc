; Distances, steering and movement.

AWAKE_DISTANCE  equ 1024 * PIXEL        ; each way from the player; beyond it, time stands still
TURN_RATE       equ 3                   ; 256ths of a turn a frame
THRUST_SHIFT    equ 6                   ; thrust is top speed / 64, and drag is speed / 64
COAST_SHIFT     equ 8
BRAKE_SHIFT     equ 4
ENGINE_STEP     equ 9                   ; speed that each engine upgrade adds
MOVING          equ 1
NOT_MOVING      equ -1

; Puts the way from one object to another, in pixels, in EAX and EDX.
%macro way_between 2
        mov     eax, [%2+Object.X]
        mov     edx, [%2+Object.Y]
        sub     eax, [%1+Object.X]
        sub     edx, [%1+Object.Y]
        sar     eax, FRACTION_BITS
        sar     edx, FRACTION_BITS
%endmacro

        section .text
proc DistanceBetween, from, to
        mov     esi, [ebp+.from]
        mov     edi, [ebp+.to]
        way_between esi, edi
        invoke  LengthOf, eax, edx
endproc

proc BearingOf, from, to
        mov     esi, [ebp+.from]
        mov     edi, [ebp+.to]
        way_between esi, edi
        invoke  AngleOf, eax, edx
endproc

proc TopSpeed, object
        mov     esi, [ebp+.object]
        kind_of ebx, esi
        xor     eax, eax
        cmp     esi, OurShip
        jne     .scale
        imul    eax, [EngineLevel], ENGINE_STEP
.scale: add     eax, [ebx+Kind.Speed]
        imul    eax, PIXEL / 10
endproc

proc Accelerate, object, angle, amount
        mov     esi, [ebp+.object]
        invoke  VectorOf, [ebp+.angle], [ebp+.amount]
        add     [esi+Object.VelX], eax
        add     [esi+Object.VelY], edx
endproc

; Takes from an object's velocity a share of one in two to the power of shift.
proc SlowDown, object, shift
        mov     esi, [ebp+.object]
        mov     ecx, [ebp+.shift]
        mov     eax, [esi+Object.VelX]
        sar     eax, cl
        sub     [esi+Object.VelX], eax
        mov     eax, [esi+Object.VelY]
        sar     eax, cl
        sub     [esi+Object.VelY], eax
endproc

; Turns a ship, and lets it thrust, brake or coast, for one frame.
proc _ChangeVelocity, object, SpeedChange, DirectionChange
        mov     esi, [ebp+.object]
        cmp     dword [ebp+.DirectionChange], TURN_LEFT
        jne     .right
        sub     byte [esi+Object.Angle], TURN_RATE
.right: cmp     dword [ebp+.DirectionChange], TURN_RIGHT
        jne     .speed
        add     byte [esi+Object.Angle], TURN_RATE

.speed: mov     dword [esi+Object.Thrusting], 0
        mov     eax, BRAKE_SHIFT
        cmp     dword [ebp+.SpeedChange], SLOWER
        je      .slow
        mov     eax, COAST_SHIFT
        cmp     dword [ebp+.SpeedChange], FASTER
        jne     .slow
        mov     dword [esi+Object.Thrusting], 1
        invoke  TopSpeed, esi
        shr     eax, THRUST_SHIFT
        invoke  Accelerate, esi, [esi+Object.Angle], eax
        mov     eax, THRUST_SHIFT
.slow:  invoke  SlowDown, esi, eax
endproc

; Returns MOVING if the object moves on this cycle: it is no planet, and either its timer
; is running or it is near the player.
proc _IsMoving, object
        mov     esi, [ebp+.object]
        mov     eax, NOT_MOVING
        cmp     dword [esi+Object.Timer], 0
        jne     .awake
        mov     ecx, [esi+Object.Y]
        sub     ecx, [OurShip+Object.Y]
        add     ecx, AWAKE_DISTANCE
        cmp     ecx, 2 * AWAKE_DISTANCE
        jae     .return
        mov     ecx, [esi+Object.X]
        sub     ecx, [OurShip+Object.X]
        add     ecx, AWAKE_DISTANCE
        cmp     ecx, 2 * AWAKE_DISTANCE
        jae     .return
.awake: cmp     dword [esi+Object.Kind], KIND_PLANET
        je      .return
        mov     eax, MOVING
endproc

proc _MoveObject, object
        mov     esi, [ebp+.object]
        mov     eax, [esi+Object.X]
        mov     edx, [esi+Object.Y]
        add     eax, [esi+Object.VelX]
        add     edx, [esi+Object.VelY]
        invoke  PlaceObject, esi, eax, edx
endproc

; The behaviours of the things that have no pilot.

proc Rest, object
endproc

proc Tumble, object
        mov     esi, [ebp+.object]
        inc     byte [esi+Object.Angle]
endproc

proc Drift, object
        mov     esi, [ebp+.object]
        add     byte [esi+Object.Angle], 2
        invoke  SlowDown, esi, THRUST_SHIFT
        invoke  Age, esi
endproc

; Deletes an object when its time runs out. One with no time set lasts for ever.
proc Age, object
        mov     esi, [ebp+.object]
        cmp     dword [esi+Object.Timer], 0
        je      .return
        dec     dword [esi+Object.Timer]
        jnz     .return
        invoke  DeleteObject, esi
endproc
