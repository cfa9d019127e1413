; Fades. Each step waits for a tick, so they take the same time on every PC.

FadeSteps       equ 16                  ; a power of two

section .bss

Parray          resb PALETTE_BYTES * 2  ; the picture's palette, and a dimmed copy of it
ScreenLit       resb 1

section .text

; FadeOut: dims the screen to black.
FadeOut:
        pusha
        cmp     byte [ScreenLit], 0
        je      .done
        mov     byte [ScreenLit], 0
        mov     bx, FadeSteps - 2
.step:  call    Waitfortick
        call    SetBrightness
        sub     bx, 2
        jns     .step
.done:  popa
        ret

; DoFadeIn: brings up ScreenBuffer from black, like a blind that opens.
DoFadeIn:
        pusha
        push    es
        push    VidGrSEG
        pop     es
        xor     di, di
        xor     ax, ax
        mov     cx, SCREEN_BYTES / 2
        rep stosw
        pop     es
        mov     bx, 1
.step:  call    Waitfortick
        call    SetBrightness
        call    FadeIn
        inc     bx
        cmp     bx, FadeSteps
        jbe     .step
        mov     byte [ScreenLit], 1
        popa
        ret

; FadeIn: shows some lines of ScreenBuffer.
; In:  BX = how many to show of every FadeSteps
FadeIn:
        pusha
        xor     di, di
        xor     dx, dx
        mov     cx, SCREEN_WIDTH / 4
.line:  mov     ax, dx
        and     ax, FadeSteps - 1
        cmp     ax, bx
        jae     .next
        call    ShowPixels
.next:  add     di, SCREEN_WIDTH
        inc     dx
        cmp     dx, SCREEN_HEIGHT
        jb      .line
        popa
        ret

; SetBrightness
; In:  BX = from 0 for black to FadeSteps for the picture's own colours
SetBrightness:
        pusha
        mov     si, Parray
.level: lodsb
        mul     bl
        shr     ax, ilog2e(FadeSteps)
        mov     [si + PALETTE_BYTES - 1], al
        cmp     si, Parray + PALETTE_BYTES
        jb      .level
        call    SetPalette
        popa
        ret
