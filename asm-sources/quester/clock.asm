; Game time and chance. The timer interrupt itself is in timer.inc.

millicount      equ TicksWaited         ; frames so far
clock_ticks     equ TimerTicks

section .data

LargePrime      dw 65141

section .bss

count           resw 1                  ; ticks in this second
scount          resw 1                  ; seconds in this minute
mcount          resw 1                  ; minutes in this sector
ClockStopped    resb 1

section .text

; CountTime: MyTimer calls this at each tick.
CountTime:
        cmp     byte [ClockStopped], 0
        jne     .done
        inc     word [count]
        cmp     word [count], GameSpeed
        jb      .done
        mov     word [count], 0
        inc     word [scount]
        cmp     word [scount], 60
        jb      .done
        mov     word [scount], 0
        inc     word [mcount]
.done:  ret

; ResetTimer: starts the sector's clock at zero.
ResetTimer:
        mov     word [millicount], 0
        mov     word [count], 0
        mov     word [scount], 0
        mov     word [mcount], 0
        ret

; GetTick
; Out: CX = the system's count of ticks since midnight, low word
GetTick:
        push    ax
        push    dx
        xor     ah, ah
        int     1Ah
        mov     cx, dx
        pop     dx
        pop     ax
        ret

; SeedRandom: makes this game differ from the last. Practice is always the same fight.
SeedRandom:
        pusha
        mov     cx, 1
        cmp     byte [BossPractice], 0
        jne     .seed
        call    GetTick
.seed:  mov     ax, [LargePrime]
        mul     cx
        mov     [RandomSeed], ax
        mov     [RandomSeed + 2], dx
        popa
        ret

; Random200Num
; Out: CX = a random number from 0 to 199
Random200Num:
        mov     cx, SCREEN_HEIGHT
        jmp     RandomNum

; Random320Num
; Out: CX = a random number from 0 to 319
Random320Num:
        mov     cx, SCREEN_WIDTH
        ; falls through

; RandomNum: scales by multiplying, so it needs no DIV.
; In:  CX = limit
; Out: CX = a random number below it
RandomNum:
        push    eax
        movzx   eax, cx
        call    RandomBelow
        mov     cx, ax
        pop     eax
        ret

; Chance
; In:  CX = odds against
; Out: ZF set once in CX + 1 calls, on average
Chance:
        push    cx
        inc     cx
        call    RandomNum
        test    cx, cx
        pop     cx
        ret
