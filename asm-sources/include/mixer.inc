; Mixes music and sound effects for the Sound Blaster. For 16-bit and 32-bit programs.
;
; A sound is a whole WAV file in memory: 8-bit mono at SOUND_RATE, with the plain 44-byte header.
; All sounds lie in the segment that StartSound is given. Without a card, playing does nothing.
%ifndef MIXER_INC
%define MIXER_INC

%include "soundblaster.inc"

WAV_DATA_SIZE   equ 40                  ; offset of the number of samples
WAV_HEADER_SIZE equ 44
EFFECT_VOICES   equ 4

struc Voice
  .next         resd 1                  ; offset of the next sample
  .left         resd 1                  ; samples still to play: 0 when the voice is free
  .repeat       resd 1                  ; samples to go back by at the end: 0 to play once
endstruc

section .bss

SampleSegment   resw 1
MusicVoice      resb Voice_size
EffectVoices    resb Voice_size * EFFECT_VOICES
VoicesEnd:
MixSums         resw SB_HALF

section .text

; StartSound
; In:  AX = segment or selector that holds the sounds (DS in a flat program)
; Out: CF set if there is no card
StartSound:
        mov     [SampleSegment], ax
        push    edx
        mov     edx, MixHalf
        call    SbStart
        pop     edx
        ret

; StopSound: call it before the program ends.
StopSound:
        jmp     SbStop

; PlayMusic: replaces the music.
; In:  ESI = WAV file, AL = 1 to loop or 0 to play once
PlayMusic:
        push    ebx
        mov     ebx, MusicVoice
        call    StartVoice
        pop     ebx
        ret

; PlayEffect: plays a sound once, on the voice that has least left to play.
; In:  ESI = WAV file
PlayEffect:
        pushad
        mov     ebx, EffectVoices
        mov     edi, ebx
.voice: mov     eax, [edi + Voice.left]
        cmp     eax, [ebx + Voice.left]
        jae     .next
        mov     ebx, edi
.next:  add     edi, Voice_size
        cmp     edi, VoicesEnd
        jb      .voice
        xor     al, al
        call    StartVoice
        popad
        ret

; StartVoice: the voice is free until its last field is written, so an interrupt can do no harm.
; In:  EBX = voice, ESI = WAV file, AL = 1 to loop
StartVoice:
        pushad
        push    es
        mov     dword [ebx + Voice.left], 0
        mov     es, [SampleSegment]
        cmp     byte [SbPlaying], 0
        je      .done
        mov     ecx, [es:esi + WAV_DATA_SIZE]
        movzx   eax, al
        imul    eax, ecx
        mov     [ebx + Voice.repeat], eax
        add     esi, WAV_HEADER_SIZE
        mov     [ebx + Voice.next], esi
        mov     [ebx + Voice.left], ecx
.done:  pop     es
        popad
        ret

; MixHalf: sums the voices, and clips the sum to 8 bits.
; In:  ES:EDI = where SB_HALF samples go
MixHalf:
        push    es
        mov     es, [SampleSegment]
        mov     ebx, MusicVoice
.voice: call    MixVoice
        add     ebx, Voice_size
        cmp     ebx, VoicesEnd
        jb      .voice
        pop     es
        xor     ecx, ecx
.sample:
        mov     ax, [MixSums + ecx * 2]
        mov     word [MixSums + ecx * 2], 0
        add     ax, SB_SILENCE
        test    ah, ah
        jz      .store
        sar     ax, 15                  ; too low becomes 0, and too high 255
        not     al
.store: mov     [es:edi + ecx], al
        inc     ecx
        cmp     ecx, SB_HALF
        jb      .sample
        ret

; MixVoice: adds one voice to MixSums.
; In:  EBX = voice, ES = segment of the sounds
; Changes EAX, ECX, EDX and ESI.
MixVoice:
        mov     esi, [ebx + Voice.next]
        mov     edx, [ebx + Voice.left]
        xor     ecx, ecx
.sample:
        test    edx, edx
        jz      .done
        movzx   ax, byte [es:esi]
        sub     ax, SB_SILENCE
        add     [MixSums + ecx * 2], ax
        inc     esi
        dec     edx
        jnz     .more
        mov     edx, [ebx + Voice.repeat]
        sub     esi, edx
.more:  inc     ecx
        cmp     ecx, SB_HALF
        jb      .sample
.done:  mov     [ebx + Voice.next], esi
        mov     [ebx + Voice.left], edx
        ret

%endif
