; Space Fighter Orange: fly through waves of enemies, then bring down their flagship.
; A new program, written after the design by Grant Farrand, Bruce Huang, Avon Fernandes
; and Megan Neumann. README.md has the controls and a guide to the files.

%include "game.inc"

        section .text
proc Main
        invoke  LoadImages, FirstPicture, EndOfPictures
        call    InitializeSound
        call    OpenScreen
        call    _InstallKeyboardISR
        call    StartFrames

.intro: call    _DoIntro
        cmp     byte [_Quit], 0
        jne     .leave
        call    _InitializeTheGame
        call    _GAMEPLAY
        call    FlyMission
        cmp     dword [Outcome], OUTCOME_WON
        je      .won
        cmp     dword [Outcome], OUTCOME_LOST
        jne     .intro
        call    _DoGameOver
        jmp     .intro
.won:   call    _DoGameWin
        jmp     .intro

.leave: call    RunExitRoutines
        mov     eax, [Outcome]
        invoke  Print, [Farewells+eax*4], [_Score]
        xor     eax, eax
endproc

        section .data
Farewells:                              ; by Outcome
        row     `Thank you for playing Space Fighter Orange.\n`
        row     `Mission accomplished, with %d points.\n`
        row     `Shot down, with %d points.\n`
