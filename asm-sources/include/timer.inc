; A frame timer on a quickened 8253. For 16-bit and 32-bit programs.
; Define TIMER_HZ (19 or more) first. If TIMER_HOOK is defined, it names a routine that is
; called at each interrupt.
%ifndef TIMER_INC
%define TIMER_INC

%include "hardware.inc"

TIMER_DIVISOR   equ PIT_CLOCK_HZ / TIMER_HZ

section .bss

TimerTicks      resd 1                  ; interrupts since InstallTimer
TicksWaited     resd 1                  ; calls of Waitfortick
LastTickSeen    resd 1
BiosTickPhase   resw 1                  ; timer clocks since the BIOS last had a tick
OldTimerVector  resb 6

section .text

; InstallTimer: puts MyTimer on INT 8, TIMER_HZ times a second.
InstallTimer:
        pushad
        mov     dword [TimerTicks], 0
        mov     al, TIMER_VECTOR
        mov     edx, MyTimer
        mov     ebx, OldTimerVector
        call    HookVector
        mov     dx, TIMER_DIVISOR
        call    SetTimerDivisor
        popad
        ret

; DeInstallTimer: restores the rate of 18.2 a second and the old handler.
DeInstallTimer:
        pushad
        xor     dx, dx
        call    SetTimerDivisor
        mov     al, TIMER_VECTOR
        mov     ebx, OldTimerVector
        call    UnhookVector
        popad
        ret

; SetTimerDivisor
; In:  DX = timer clocks between interrupts, 0 for 65,536
SetTimerDivisor:
        push    eax
        mov     al, PIT_SQUARE_WAVE
        out     PIT_COMMAND, al
        mov     al, dl
        out     PIT_COUNTER0, al
        mov     al, dh
        out     PIT_COUNTER0, al
        pop     eax
        ret

; MyTimer: counts a tick. The old handler still gets one in every 65,536 timer clocks, so the
; time of day stays right.
MyTimer:
        IsrEnter
        inc     dword [TimerTicks]
%ifdef TIMER_HOOK
        call    TIMER_HOOK
%endif
        add     word [BiosTickPhase], TIMER_DIVISOR
        jc      .chain
        mov     al, PIC_EOI
        out     PIC1_COMMAND, al
        IsrLeave
.chain: IsrChain OldTimerVector

; Waitfortick: returns once there has been a tick since it last returned.
Waitfortick:
        push    eax
.wait:  mov     eax, [TimerTicks]
        cmp     eax, [LastTickSeen]
        je      .wait
        mov     [LastTickSeen], eax
        inc     dword [TicksWaited]
        pop     eax
        ret

%endif
