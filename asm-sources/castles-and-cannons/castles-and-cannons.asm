; Castles & Cannons: wall in castles, shell the enemy's walls, and mend your own in time.
; A new program, written after the design by Ki Chung, Seunghoon Kim and Gihyun Ko.
; README.md has the controls and a guide to the files.

%include "game.inc"
%include "battlefields.inc"             ; made at build time, with the pictures of them

        section .text
proc Main
        call    SeedFromClock
        invoke  LoadImages, FirstPicture, EndOfPictures
        invoke  LoadSounds, FirstSound, EndOfSounds
        call    AllocateBuffers
        call    OpenDevices
        call    RunMenu
        call    RunExitRoutines
        cmp     dword [Verdict], 0
        je      .thanks
        invoke  Print, `%s\n%s\n`, [Verdict], [VerdictReason]
.thanks:
        invoke  Print, `Thank you for playing Castles & Cannons.\n`
        xor     eax, eax
endproc
