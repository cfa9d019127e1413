; The pace of a game: FRAME_RATE frames a second, by the timer.
;
; A computer that cannot draw them all still plays them all. While the game is behind the
; timer, SkipDrawing is set, and the drawing routines return at once.

MAX_SKIPPED_FRAMES equ FRAME_RATE / 2

        section .bss
                alignb 4
FrameNumber     resd 1                  ; the timer tick at which this frame was due
SkippedFrames   resd 1

        section .text
proc StartFrames
        call    InstallTimer
        invoke  AtExit, DeInstallTimer
endproc

; Forgives the time spent on something slow, such as loading.
proc ResetFrames
        copy    [FrameNumber], [TimerTicks]
        mov     dword [SkippedFrames], 0
        mov     byte [SkipDrawing], 0
endproc

proc WaitFrame
        inc     dword [FrameNumber]
        mov     eax, [FrameNumber]
.wait:  cmp     [TimerTicks], eax
        jb      .wait
        je      .draw
        cmp     dword [SkippedFrames], MAX_SKIPPED_FRAMES
        jae     .draw
        inc     dword [SkippedFrames]
        mov     byte [SkipDrawing], 1
        jmp     .return
.draw:  call    ResetFrames
endproc

; Returns the scan code of the next key that is pressed.
proc WaitForKey
.wait:  call    Waitfortick
        call    ReadKey
        jz      .wait
        movzx   ebx, al
        call    ResetFrames
        mov     eax, ebx
endproc

; Steps a choice from 0 to count - 1 back or on, round and round, if the key is one of two.
proc StepByKey, choice, count, key, backKey, onKey
        mov     esi, [ebp+.choice]
        mov     eax, [esi]
        add     eax, [ebp+.count]
        mov     ecx, [ebp+.key]
        dec     eax
        cmp     ecx, [ebp+.backKey]
        je      .step
        add     eax, 2
        cmp     ecx, [ebp+.onKey]
        jne     .return
.step:  xor     edx, edx
        div     dword [ebp+.count]
        mov     [esi], edx
endproc
