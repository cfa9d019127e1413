; The view of space, centred on a ship: the nebula, the stars, and what is near.
; Where the write-up has two names for a routine, it has both here.

MIDDLE_X        equ SCREEN_WIDTH / 2
MIDDLE_Y        equ 224                 ; of the part above the panel
VIEW_RADIUS     equ 500
NEBULA_DEPTH    equ 3                   ; it passes at an eighth of the ship's speed
SKY_WIDTH       equ 1024                ; the nebula and the stars repeat after these
SKY_HEIGHT      equ 512
HULL_BAR        equ 32

        section .bss
Viewer          resd 1
BackgroundX     resd 1                  ; where the nebula's corner is on the screen
BackgroundY     resd 1
ScreenObjects   resd MAX_OBJECTS + 1

        section .text
proc _UpdateBackground, viewer
        mov     esi, [ebp+.viewer]
        mov     [Viewer], esi
        mov     eax, [esi+Object.X]
        shr     eax, FRACTION_BITS + NEBULA_DEPTH
        neg     eax
        mov     [BackgroundX], eax
        mov     eax, [esi+Object.Y]
        shr     eax, FRACTION_BITS + NEBULA_DEPTH
        and     eax, SKY_HEIGHT - 1
        neg     eax
        mov     [BackgroundY], eax
endproc

; Four copies of the nebula always cover the screen.
_DrawBackground:
proc _MapBackground
        mov     esi, [BackgroundX]
        mov     edi, [BackgroundY]
        invoke  DrawFrame, CopyRow, NebulaPic, 0, esi, edi
        add     esi, SKY_WIDTH
        invoke  DrawFrame, CopyRow, NebulaPic, 0, esi, edi
        add     edi, SKY_HEIGHT
        invoke  DrawFrame, CopyRow, NebulaPic, 0, esi, edi
        invoke  DrawFrame, CopyRow, NebulaPic, 0, [BackgroundX], edi
endproc

proc _DrawStarsToBuffer
        mov     edi, [Viewer]
        for_each esi, StarArray, STARS, Star_size
        mov     ecx, [esi+Star.Depth]
        add     ecx, FRACTION_BITS
        mov     eax, [edi+Object.X]
        mov     edx, [edi+Object.Y]
        shr     eax, cl
        shr     edx, cl
        neg     eax
        neg     edx
        add     eax, [esi+Star.X]
        add     edx, [esi+Star.Y]
        and     eax, SKY_WIDTH - 1
        and     edx, SKY_HEIGHT - 1
        invoke  DrawCentred, BlendRow, StarPic, [esi+Star.Frame], eax, edx
        end_for
endproc

; Returns an array, ended by 0, of the objects within VIEW_RADIUS of a ship.
proc _FindScreenObjects, viewer
        mov     ebx, [ebp+.viewer]
        mov     edi, ScreenObjects
        for_each_object esi
        way_between ebx, esi
        imul    eax, eax
        imul    edx, edx
        add     eax, edx
        cmp     eax, VIEW_RADIUS * VIEW_RADIUS
        ja      .next
        mov     [edi], esi
        add     edi, 4
.next:  end_for_each_object
        mov     dword [edi], 0
        mov     eax, ScreenObjects
endproc

; Draws the near objects a class at a time, so that explosions cover ships.
_DrawCloseObjectsToBuffer:
proc _MapScreenObjects
        invoke  _FindScreenObjects, [Viewer]
        mov     ebx, SOLID
.class: mov     esi, ScreenObjects
.next:  lodsd
        test    eax, eax
        jz      .nextClass
        kind_of ecx, eax
        cmp     [ecx+Kind.Class], ebx
        jne     .next
        invoke  DrawObject, eax
        jmp     .next
.nextClass:
        inc     ebx
        cmp     ebx, EFFECT
        jbe     .class
endproc

; Returns the frame of a picture that faces nearest to an angle.
proc FrameFacing, picture, angle
        mov     ecx, [ebp+.picture]
        mov     eax, [ebp+.angle]
        imul    eax, [ecx+Image.frames]
        add     eax, FULL_TURN / 2
        shr     eax, 8
endproc

proc DrawObject, object
        locals  x, y
        mov     esi, [ebp+.object]
        mov     edi, [Viewer]
        way_between edi, esi
        add     eax, MIDDLE_X
        add     edx, MIDDLE_Y
        mov     [ebp+.x], eax
        mov     [ebp+.y], edx
        kind_of ebx, esi
        mov     edi, [ebx+Kind.Picture]
        cmp     dword [esi+Object.Thrusting], 0
        je      .frame
        imul    eax, [ebx+Kind.Radius], -5
        sar     eax, 2
        invoke  VectorOf, [esi+Object.Angle], eax
        add     eax, [ebp+.x]
        add     edx, [ebp+.y]
        invoke  DrawCentred, BlendRow, FlamePic, [FrameNumber], eax, edx

.frame: mov     eax, [esi+Object.Variant]
        cmp     dword [esi+Object.Kind], KIND_PLANET
        je      .draw
        invoke  FrameFacing, edi, [esi+Object.Angle]
        cmp     dword [ebx+Kind.Class], EFFECT
        jne     .draw
        mov     eax, [ebx+Kind.Time]    ; an effect plays once, over its life
        sub     eax, [esi+Object.Timer]
        mul     dword [edi+Image.frames]
        div     dword [ebx+Kind.Time]
.draw:  invoke  DrawCentred, BlendRow, edi, eax, [ebp+.x], [ebp+.y]
        invoke  LabelObject, esi, [ebp+.x], [ebp+.y]
endproc

; Puts a planet's name below it, or a damaged ship's hull.
proc LabelObject, object, x, y
        mov     esi, [ebp+.object]
        kind_of ebx, esi
        mov     edi, [ebp+.y]
        add     edi, [ebx+Kind.Radius]
        add     edi, 8
        cmp     dword [esi+Object.Kind], KIND_PLANET
        ja      .return
        jb      .ship
        mov     eax, [esi+Object.Variant]
        invoke  DrawText, PlainText, [ebp+.x], edi, [PlaceNames+eax*4]
        jmp     .return
.ship:  mov     eax, [esi+Object.Hull]
        cmp     eax, [ebx+Kind.Power]
        jae     .return
        cmp     esi, OurShip
        je      .return
        sub     dword [ebp+.x], HULL_BAR / 2
        invoke  DrawGauge, [ebp+.x], edi, HULL_BAR, 3, eax, [ebx+Kind.Power]
endproc

; A bar that turns from green to red below a third.
proc DrawGauge, x, y, width, height, value, full
        invoke  FillBox, [ebp+.x], [ebp+.y], [ebp+.width], [ebp+.height], 0FF202838h
        mov     ecx, 0FF50E070h
        imul    eax, [ebp+.value], 3
        cmp     eax, [ebp+.full]
        jge     .fill
        mov     ecx, 0FFFF4838h
.fill:  mov     eax, [ebp+.value]
        imul    dword [ebp+.width]
        idiv    dword [ebp+.full]
        invoke  FillBox, [ebp+.x], [ebp+.y], eax, [ebp+.height], ecx
endproc

_CopyBufferToScreen:
proc _DrawScreen
        call    _CopyToScreen
endproc
