; Pseudo-random numbers. For 16-bit and 32-bit programs.
%ifndef RANDOM_INC
%define RANDOM_INC

section .bss

RandomSeed      resd 1                  ; any value will do

section .text

; Random: a linear congruential step, whose weak low bits are then mixed with the high ones.
; Out: EAX = 32 random bits
Random:
        push    edx
        imul    eax, [RandomSeed], 1664525
        add     eax, 1013904223
        mov     [RandomSeed], eax
        mov     edx, eax
        shr     edx, 16
        xor     eax, edx
        pop     edx
        ret

; RandomBelow
; In:  EAX = limit
; Out: EAX = a number from 0 to limit - 1
RandomBelow:
        push    edx
        mov     edx, eax
        call    Random
        mul     edx
        mov     eax, edx
        pop     edx
        ret

; SeedFromClock: makes each run different, by the time of day.
SeedFromClock:
        pushad
        mov     ah, 2Ch
        int     21h
        mov     [RandomSeed], dx
        mov     [RandomSeed + 2], cx
        popad
        ret

%endif
