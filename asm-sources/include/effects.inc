; Sound effects: WAV files, which mixer.inc plays through the Sound Blaster.
; For real-mode programs, which list their files with Wav, after a label WavNames.
%ifndef EFFECTS_INC
%define EFFECTS_INC

%include "mixer.inc"

WavHeader       equ WAV_HEADER_SIZE

; Wav constant, file: numbers a sound, and lists its file in WavNames.
%macro Wav 2
  %1            equ ($ - WavNames) / WavNameSize
  %%name:       db %2
                times WavNameSize - ($ - %%name) db 0
%endmacro

WavNameSize     equ 13
MaxWavs         equ 16

section .bss

WavStart        resw MaxWavs            ; where each file lies in SoundBank
WavLength       resw MaxWavs            ; samples
SoundBank       resw 1                  ; a segment
SoundBankUsed   resw 1

section .text

; InitSound: loads every effect, so that none waits for the disk, and starts the card.
; In:  CX = how many there are
InitSound:
        pushad
        call    AllocSegment
        mov     [SoundBank], ax
        xor     bx, bx
.next:  call    OpenWav
        inc     bx
        cmp     bx, cx
        jb      .next
        mov     ax, [SoundBank]
        call    StartSound
        popad
        ret

; OpenWav: adds a file to SoundBank, or ends the program.
; In:  BX = its number
; Out: EAX = bytes of sound in it
OpenWav:
        pusha
        push    es
        imul    dx, bx, WavNameSize
        add     dx, WavNames
        mov     es, [SoundBank]
        mov     di, [SoundBankUsed]
        mov     cx, di
        not     cx                      ; the room that is left
        call    ReadFile
        add     [SoundBankUsed], cx
        sub     cx, WavHeader
        jb      BadFile
        movzx   eax, cx
        cmp     eax, [es:di + WAV_DATA_SIZE]
        jb      BadFile
        shl     bx, 1
        mov     [WavStart + bx], di
        mov     [WavLength + bx], cx
        pop     es
        popa
        movzx   eax, bx
        movzx   eax, word [WavLength + eax * 2]
        ret

; PlaySound: starts an effect, and returns at once.
; In:  BX = its number
PlaySound:
        push    esi
        movzx   esi, bx
        movzx   esi, word [WavStart + esi * 2]
        call    PlayEffect
        pop     esi
        ret

; Play effect: the same, for a named effect, without disturbing BX.
%macro Play 1
        push    bx
        mov     bx, %1
        call    PlaySound
        pop     bx
%endmacro

%endif
