; A launched piece flies along  X = X_Shift + AVar * Time,  Y = ShooterY - BVar * Time.

LeftLimit       equ CellWidth           ; the X at which a piece touches each wall
RightLimit      equ WellWidth - CellWidth
TouchDistance   equ 12                  ; less than a piece's width, so it can slip through a gap
StepsPerFrame   equ 3
ShooterLocation equ (ShooterY / CellHeight) * RowCells + PiecesPerRow
MaxAimPoints    equ 256

section .data

; AVar and BVar in 256ths of a pixel: 2 pixels a step, at 60, 45, 32, 20, 10 and 0 degrees.
ParametricTable dw -443, 256,  -362, 362,  -271, 434,  -175, 481,  -89, 504
                dw 0, 512
                dw 89, 504,  175, 481,  271, 434,  362, 362,  443, 256

section .bss

Angle           resb 1                  ; 0 is far left, and 10 far right
AVar            resw 1
BVar            resw 1
X_Shift         resw 1
Time            resw 1
AimPoints       resw MaxAimPoints       ; X and Y at each step of the shot that is being aimed
NumAimPoints    resw 1
AimLocation     resw 1                  ; where it would land

section .text

; LaunchPiece: flies CurrentPiece until it comes to rest on the board.
; In:  Angle
; Out: SI = where it rests
LaunchPiece:
        pusha
        call    StartFlight
        Play    LaunchSound
.frame: mov     cx, StepsPerFrame
.step:  mov     bl, [Angle]
        call    StepPiece
        mov     si, di
        test    al, al
        jnz     .rest
        cmp     bl, [Angle]
        je      .on
        Play    BounceSound
.on:    loop    .step
        call    DrawScene
        call    GetRealPosition
        movzx   bx, ah
        movzx   cx, al
        mov     al, [CurrentPiece]
        mov     ah, FACE_SCARED
        call    DrawLoosePiece
        call    ShowFrame
        jmp     .frame
.rest:  mov     [AimLocation], si
        popa
        mov     si, [AimLocation]
        ret

; StartFlight
; In:  Angle
; Out: SI = the shooter's location
StartFlight:
        mov     word [X_Shift], ShooterX
        mov     word [Time], 0
        mov     si, ShooterLocation
        ; falls through

; GetParametrics
; In:  Angle
; Out: AVar, BVar
GetParametrics:
        pusha
        movzx   bx, byte [Angle]
        shl     bx, 2
        mov     ax, [ParametricTable + bx]
        mov     [AVar], ax
        mov     ax, [ParametricTable + bx + 2]
        mov     [BVar], ax
        popa
        ret

; GetRealPosition
; In:  AVar, BVar, X_Shift, Time
; Out: AH = X, AL = Y, both rounded
GetRealPosition:
        push    bx
        mov     ax, [AVar]
        call    .travel
        add     ax, [X_Shift]
        mov     bh, al
        mov     ax, [BVar]
        call    .travel
        mov     bl, ShooterY
        sub     bl, al
        mov     ax, bx
        pop     bx
        ret

.travel:                                ; AX = AX * Time / 256, rounded
        push    dx
        imul    word [Time]
        add     ax, 128
        adc     dx, 0
        shrd    ax, dx, 8
        pop     dx
        ret

; Bounce: reflects the line of flight in the wall that it is heading for.
; In:  Angle, X_Shift
; Out: Angle, X_Shift, AVar, BVar
Bounce:
        push    ax
        mov     ax, 2 * LeftLimit
        cmp     byte [Angle], StraightUp
        jb      .reflect
        mov     ax, 2 * RightLimit
.reflect:
        sub     ax, [X_Shift]
        mov     [X_Shift], ax
        mov     al, NumAngles - 1
        sub     al, [Angle]
        mov     [Angle], al
        pop     ax
        jmp     GetParametrics

; StepPiece: takes one step, and puts CurrentPiece on the board if it comes to rest.
; In:  SI = its location
; Out: DI = its new location, AL = 1 if it has come to rest, else 0
StepPiece:
        call    Advance
        test    al, al
        jz      .done
        push    dx
        mov     dl, [CurrentPiece]
        call    PutPiece
        pop     dx
.done:  ret

; Advance: the same step, which leaves the board alone.
; In:  SI = location
; Out: DI = new location, AL = 1 if it has come to rest, else 0. Changes AH.
Advance:
        inc     word [Time]
        call    GetRealPosition
        cmp     ah, LeftLimit
        jb      .wall
        cmp     ah, RightLimit
        jbe     .locate
.wall:  call    Bounce
        call    GetRealPosition
.locate:
        call    LocationAt
        cmp     byte [GameBoard + di], BACK
        je      .free
        mov     di, si
        mov     al, 1
        ret
.free:  call    IsTouching
        setc    al
        ret

; IsTouching
; In:  AH, AL = X and Y of a piece, DI = its location
; Out: CF set if it touches the ceiling or a neighbour
IsTouching:
        pusha
        movzx   dx, al
        movzx   ax, ah
        imul    cx, [Ceiling], CellHeight
        add     cx, CellHeight / 2 + 1
        cmp     dx, cx
        jb      .done
        mov     bp, 2 * (NumNeighbours - 1)
.neighbour:
        mov     si, di
        add     si, [Neighbours + bp]
        cmp     si, BoardCells          ; unsigned, so above the board is outside too
        jae     .next
        call    IsPiece
        jnz     .next
        call    CentreOf
        sub     bx, ax
        sub     cx, dx
        imul    bx, bx
        imul    cx, cx
        add     bx, cx
        cmp     bx, TouchDistance * TouchDistance
        jb      .done
.next:  sub     bp, 2
        jns     .neighbour
        clc
.done:  popa
        ret

; TraceAim: flies an imaginary piece, for the guide to show.
; In:  Aim
; Out: AimPoints, NumAimPoints, AimLocation
TraceAim:
        pusha
        mov     al, [Aim]
        mov     [Angle], al
        call    StartFlight
        xor     bx, bx
.step:  call    Advance
        mov     si, di
        test    al, al
        jnz     .rest
        call    GetRealPosition
        mov     [AimPoints + bx], ax
        add     bx, 2
        jmp     .step
.rest:  shr     bx, 1
        mov     [NumAimPoints], bx
        mov     [AimLocation], si
        popa
        ret
