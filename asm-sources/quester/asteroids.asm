; Asteroids. They are scenery: far ones drift behind the fight, and close ones rush past in front.
; They all slant the same way, as if the ship climbed or dived when it nears the top or bottom.

FarOdds         equ 60                  ; against one appearing in a frame
CloseOdds       equ 160
CloseMinSpeed   equ 5

section .data

AsteroidPath    dw LEFT

section .text

; CheckAsteroidDir
; In:  DI = the ship's position
CheckAsteroidDir:
        pusha
        call    DiConvert
        add     cx, GripY
        mov     ax, DOWN_LEFT
        cmp     cx, AsteroidTurnLevel
        jb      .turn
        mov     ax, UP_LEFT
        cmp     cx, FieldHeight - AsteroidTurnLevel
        ja      .turn
        mov     ax, LEFT
.turn:  call    UpdateAsteroidLocation
        popa
        ret

; UpdateAsteroidLocation: turns every asteroid.
; In:  AX = path
UpdateAsteroidLocation:
        pusha
        mov     [AsteroidPath], ax
        mov     bx, Offset(FarAsteroidIndex0)
        mov     cx, FarNumAsteroids + 1
        call    .turn
        mov     bx, Offset(CloseAsteroidIndex0)
        mov     cx, CloseNumAsteroids + 1
        call    .turn
        popa
        ret
.turn:  mov     [object + bx + Path], ax
        add     bx, OBJECTTYPE_size
        loop    .turn
        ret

; RandomAsteroidLocation: picks a place on the edge that the asteroids come from.
; Out: DI = screen address
RandomAsteroidLocation:
        push    bx
        push    cx
        cmp     word [AsteroidPath], LEFT
        je      .right
        call    Random320Num
        mov     bx, cx
        mov     cx, 0
        cmp     word [AsteroidPath], DOWN_LEFT
        je      .done
        mov     cx, FieldHeight
        jmp     .done
.right: call    RandomRow
        mov     bx, SCREEN_WIDTH - 1
.done:  call    XyConvert
        pop     cx
        pop     bx
        ret

; RandomAsteroid: now and then starts an asteroid of each kind.
RandomAsteroid:
        pusha
        mov     cx, FarOdds
        call    Chance
        jnz     .close
        mov     bx, FarAsteroidIndex0
        mov     cx, FarNumAsteroids + 1
        call    FindInactive
        jc      .close
        mov     ax, bx
        call    FarActivateAsteroid
.close: mov     cx, CloseOdds
        call    Chance
        jnz     .done
        mov     cx, CloseNumAsteroids + 1
        call    RandomNum
        mov     ax, CloseAsteroidIndex0
        add     ax, cx
        imul    bx, ax, OBJECTTYPE_size
        cmp     byte [object + bx + Active], 0
        jne     .done
        call    CloseActivateAsteroid
.done:  popa
        ret

; FarActivateAsteroid
; In:  AX = index
FarActivateAsteroid:
        push    cx
        mov     cx, FarAsteroidMaxSpeed
        call    RandomNum
        inc     cx
        call    ActivateAsteroid
        pop     cx
        ret

; CloseActivateAsteroid
; In:  AX = index
CloseActivateAsteroid:
        push    cx
        mov     cx, CloseAsteroidMaxSpeed + 1
        call    RandomNum
        add     cx, CloseMinSpeed
        call    ActivateAsteroid
        pop     cx
        ret

; ActivateAsteroid
; In:  AX = index, CL = speed
ActivateAsteroid:
        pusha
        imul    si, ax, OBJECTTYPE_size
        mov     [object + si + Speed], cl
        mov     ax, [AsteroidPath]
        mov     [object + si + Path], ax
        call    RandomAsteroidLocation
        call    DiConvert
        mov     dx, cx
        cmp     ax, DOWN_LEFT
        jne     .place
        sub     dx, SpriteSize          ; start above the edge, and slide in
.place: mov     cx, bx
        mov     bx, si
        call    ActivateObject
        popa
        ret
