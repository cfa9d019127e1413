; Loading WAV files for the mixer.

struc Sample
        .wave   resd 1                  ; the whole file, in memory
        .file   resd 1
endstruc

%macro sound 2                          ; name, file
%1:     row     0, %2
%endmacro

; Plays a declared sound once. Keeps all registers.
%macro play 1
        push    esi
        mov     esi, [%1+Sample.wave]
        call    PlayEffect
        pop     esi
%endmacro

        section .bss
WavHeader       resb WAV_HEADER_SIZE

        section .text
; Loads all the sounds declared between two labels.
proc LoadSounds, first, end
        mov     esi, [ebp+.first]
.next:  invoke  OpenAsset, [esi+Sample.file]
        mov     ebx, eax
        invoke  ReadAsset, [esi+Sample.file], ebx, WavHeader, WAV_HEADER_SIZE
        mov     eax, [WavHeader+WAV_DATA_SIZE]
        add     eax, WAV_HEADER_SIZE
        invoke  Allocate, eax
        mov     [esi+Sample.wave], eax
        mov     ecx, [WavHeader+WAV_DATA_SIZE]
        mov     [eax+WAV_DATA_SIZE], ecx        ; all that the mixer reads of the header
        add     eax, WAV_HEADER_SIZE
        invoke  ReadAsset, [esi+Sample.file], ebx, eax, ecx
        invoke  _CloseFile, ebx
        add     esi, Sample_size
        cmp     esi, [ebp+.end]
        jb      .next
endproc

; Starts the mixer. Without a Sound Blaster the game is silent.
proc OpenSound
        mov     eax, ds
        call    StartSound
        invoke  AtExit, StopSound
endproc

proc PlayTune, sample, loops
        mov     esi, [ebp+.sample]
        mov     esi, [esi+Sample.wave]
        mov     eax, [ebp+.loops]
        call    PlayMusic
endproc
