; Music. One song at a time is read into _WaveBuffer. The Sound Blaster interrupts whenever
; it has played half of the DMA buffer, and that half is refilled from the song, with the
; sound effects mixed in.

WAVE_SIZE_CONST equ 1500000             ; room for the longest song
WAV_CHANNELS    equ 22                  ; offsets in a WAV file
WAV_RATE        equ 24
WAV_BITS        equ 34
MONO            equ 1
ONCE            equ 0
REPEATING       equ 1

        section .data
FirstSound:
        sound   ShotSound, "SHOT.WAV"
        sound   BlastSound, "BLAST.WAV"
        sound   ShieldSound, "SHIELD.WAV"
        sound   HurtSound, "HURT.WAV"
        sound   PickupSound, "PICKUP.WAV"
EndOfSounds:

        section .bss
                alignb 4
_WaveBuffer     resd 1                  ; points to the song's file
_BytesToRead    resd 1                  ; samples left to play
SongLength      resd 1
SongRepeats     resd 1
LastHalf        resb SB_HALF            ; where a song's end is joined to what follows

        section .text
proc InitializeSound
        invoke  LoadSounds, FirstSound, EndOfSounds
        invoke  Allocate, WAVE_SIZE_CONST
        mov     [_WaveBuffer], eax
        mov     [SampleSegment], ds
        invoke  AtExit, _StopMusic
endproc

; Silences the song that is playing, and reads another in its place.
proc _MoveSoundLocalMem, wavefile
        mov     dword [SongRepeats], ONCE
        mov     dword [_BytesToRead], 0
        invoke  OpenAsset, [ebp+.wavefile]
        mov     ebx, eax
        invoke  _ReadFile, ebx, [_WaveBuffer], WAVE_SIZE_CONST
        sub     eax, WAV_HEADER_SIZE
        mov     [SongLength], eax
        invoke  _CloseFile, ebx
        mov     eax, [SongLength]
        mov     esi, [_WaveBuffer]
        cmp     eax, SB_HALF
        jl      .wrong
        cmp     eax, [esi+WAV_DATA_SIZE]
        jge     .return
.wrong: invoke  Fail, `%s is cut short, or too long.\n`, [ebp+.wavefile]
endproc

; Starts the song, which must be in the format that the card is to play.
proc _PlayThatFunkyMusicFormat, bitrate, frequency, channels
        mov     esi, [_WaveBuffer]
        movzx   eax, word [esi+WAV_BITS]
        cmp     eax, [ebp+.bitrate]
        jne     .wrong
        mov     eax, [esi+WAV_RATE]
        cmp     eax, [ebp+.frequency]
        jne     .wrong
        movzx   eax, word [esi+WAV_CHANNELS]
        cmp     eax, [ebp+.channels]
        jne     .wrong
        call    _PlayThatFunkyMusic
        jmp     .return
.wrong: invoke  Fail, `A song is not 8-bit mono at %d Hz.\n`, SOUND_RATE
endproc

; Starts the song from its beginning, and the card too if this is the first.
proc _PlayThatFunkyMusic
        call    _ResetBytesToRead
        cmp     byte [SbPlaying], 0
        jne     .return
        mov     edx, _Sound_ISR
        call    SbStart
endproc

; Stops the DMA and the card, and gives back its interrupt.
proc _StopMusic
        call    SbStop
endproc

proc _ResetBytesToRead
        copy    [_BytesToRead], [SongLength]
endproc

; Called by the card's interrupt. For it and the three routines below, ES:EDI is the half
; of the DMA buffer that has just been played.
_Sound_ISR:
        call    _DMARefill
        ret

proc _DMARefill
        cmp     dword [_BytesToRead], SB_HALF
        ja      .more
        call    _DoSingleCycle
        jmp     .return
.more:  call    SongPosition
        sub     dword [_BytesToRead], SB_HALF
        invoke  _DMABufferCopy, eax
endproc

; Plays what remains of the song, and then its beginning again, or silence.
proc _DoSingleCycle
        push    es
        push    edi
        push    ds
        pop     es
        call    SongPosition
        mov     esi, eax
        mov     edi, LastHalf
        mov     ecx, [_BytesToRead]
        rep movsb
        mov     ecx, LastHalf + SB_HALF
        sub     ecx, edi
        mov     dword [_BytesToRead], 0
        cmp     dword [SongRepeats], ONCE
        je      .silence
        call    _ResetBytesToRead
        call    SongPosition
        mov     esi, eax
        sub     [_BytesToRead], ecx
        rep movsb
.silence:
        mov     al, SB_SILENCE
        rep stosb
        pop     edi
        pop     es
        invoke  _DMABufferCopy, LastHalf
endproc

; Fills the half from a buffer of samples, by giving them to the mixer as its music.
proc _DMABufferCopy, buffer
        copy    [MusicVoice+Voice.next], [ebp+.buffer]
        mov     dword [MusicVoice+Voice.left], SB_HALF
        call    MixHalf
endproc

; Out: EAX = the song's next sample. Keeps the other registers.
SongPosition:
        mov     eax, [_WaveBuffer]
        add     eax, WAV_HEADER_SIZE
        add     eax, [SongLength]
        sub     eax, [_BytesToRead]
        ret

proc PlaySong, wavefile, repeats
        invoke  _MoveSoundLocalMem, [ebp+.wavefile]
        invoke  _PlayThatFunkyMusicFormat, 8, SOUND_RATE, MONO
        copy    [SongRepeats], [ebp+.repeats]
endproc

proc ShowLoading
        mov     byte [SkipDrawing], 0
        invoke  DrawSprite, LoadingPic, 0, SCREEN_WIDTH / 2, SCREEN_HEIGHT - 26
        call    _CopyToScreen
endproc

proc _START
        invoke  PlaySong, "INTRO.WAV", REPEATING
endproc

proc _SUMMER
        call    ShowLoading
        invoke  PlaySong, "SUMMER.WAV", REPEATING
endproc

proc _GAMEPLAY
        call    ShowLoading
        invoke  PlaySong, "GAMEPLAY.WAV", REPEATING
endproc

proc _GAMEEXPLODE
        invoke  PlaySong, "EXPLODE.WAV", ONCE
endproc

proc _GAMEDIE
        invoke  PlaySong, "GAMEDIE.WAV", ONCE
endproc

proc _GAMEWIN
        invoke  PlaySong, "GAMEWIN.WAV", ONCE
endproc
