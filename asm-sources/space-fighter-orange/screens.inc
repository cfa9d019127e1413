; The screens between missions. Each is a picture and some text, shown until a key is hit.

MIDDLE          equ SCREEN_WIDTH / 2
PROMPT_TOP      equ 444

        section .text
; Shows a picture, and what a routine writes on it, until Esc, Space or a start key.
proc HoldScreen, picture, writeText
        call    ForgetKeys
        mov     byte [SkipDrawing], 0
        mov     eax, [ebp+.picture]
        invoke  _CopyFromBackgroundBufferToScreenBuffer, [eax+Image.pixels], [_ScreenBuf]
        call    [ebp+.writeText]
        call    _CopyToScreen
.wait:  call    WaitFrame
        mov     al, [_Quit]
        or      al, [_Space]
        or      al, [_StartLevel]
        jz      .wait
        mov     byte [SkipDrawing], 0
endproc

; Returns with _Quit set, or with the mission to fly in _StartLevel.
proc _DoIntro
.show:  call    _START
        invoke  HoldScreen, IntroPic, WriteIntro
        cmp     byte [_Space], 0
        je      .return
        call    ShowCredits
        jmp     .show
endproc

proc _DoGameWin
        call    _GAMEWIN
        cmp     byte [NextLevel], MISSION_COUNT
        adc     byte [NextLevel], 0     ; Enter now offers the mission after this one
        invoke  ShowResult, WinPic
endproc

proc _DoGameOver
        call    _GAMEDIE
        invoke  ShowResult, GameOverPic
endproc

proc ShowResult, picture
        invoke  HoldScreen, [ebp+.picture], WriteResult
        cmp     byte [_Space], 0
        je      .return
        call    ShowCredits
endproc

proc ShowCredits
        call    _SUMMER
        invoke  HoldScreen, CreditsPic, WriteCredits
endproc

proc WriteIntro
        mov     ebx, 1
        mov     edi, 318
        for_each esi, Missions, MISSION_COUNT, Mission_size
        mov     eax, Names
        cmp     bl, [NextLevel]
        jne     .write
        mov     eax, Heading
.write: invoke  DrawText, eax, MIDDLE, edi, "%d   %s", ebx, [esi+Mission.Name]
        inc     ebx
        add     edi, 36
        end_for
        invoke  DrawText, PlainText, MIDDLE, PROMPT_TOP, \
                "1, 2, 3 or Enter: fly      Space: credits      Esc: leave"
endproc

proc WriteResult
        mov     esi, [CurrentMission]
        invoke  DrawText, OrangeText, MIDDLE, 330, [esi+Mission.Name]
        invoke  DrawText, Names, MIDDLE, 352, "%d points", [_Score]
        invoke  DrawText, PlainText, MIDDLE, 390, "Best today: %d", [BestScore]
        invoke  DrawText, PlainText, MIDDLE, PROMPT_TOP, "Enter or Esc: go on      Space: credits"
endproc

proc WriteCredits
        invoke  DrawText, OrangeText, MIDDLE, 130, "Space Fighter Orange was designed by"
        invoke  DrawText, Names, MIDDLE, 164, \
                `Grant Farrand\nBruce Huang\nAvon Fernandes\nMegan Neumann`
        invoke  DrawText, OrangeText, MIDDLE, 312, "for ECE 291 at the University of Illinois."
        invoke  DrawText, PlainText, MIDDLE, 356, \
                `This is a new program, written after their write-up,\nwith its own art and music.`
        invoke  DrawText, PlainText, MIDDLE, PROMPT_TOP, "Esc: go back"
endproc
