; Music, through the MIDPAK driver on INT 66h. Without the driver these routines do nothing.
; For real-mode programs, which list the names of their XMI files in SongArray.
%ifndef MIDPAK_INC
%define MIDPAK_INC

MIDPAK_VECTOR   equ 66h
MIDPAK_PLAY     equ 0702h
MIDPAK_REGISTER equ 0704h
MIDPAK_STOP     equ 0705h
MIDPAK_RESUME   equ 070Bh
MIDPAK_STATUS   equ 070Ch
SEQ_STOPPED     equ 0
SEQ_PLAYING     equ 1
SEQ_DONE        equ 2
MidiBufferSize  equ 8192

section .bss

MidiWorking     resb 1
MidiLength      resw 1
MidiBuffer      resb MidiBufferSize

section .text

; MidiDetect: the driver signs itself six bytes before its handler.
MidiDetect:
        pusha
        push    es
        mov     ax, 3500h + MIDPAK_VECTOR
        int     21h
        cmp     bx, 6
        jb      .done
        cmp     dword [es:bx - 6], "MIDI"
        sete    [MidiWorking]
.done:  pop     es
        popa
        ret

; CallMidpak
; In:  AX = function, and its operands
; Out: AX = its result, or 0 without a driver
CallMidpak:
        cmp     byte [MidiWorking], 0
        je      .absent
        int     MIDPAK_VECTOR
        ret
.absent:
        xor     ax, ax
        ret

; MidiLoad: reads a song into MidiBuffer. Stop the last song first: it plays from there.
; In:  BX = index into SongArray
MidiLoad:
        pusha
        push    es
        shl     bx, 1
        mov     dx, [SongArray + bx]
        push    ds
        pop     es
        mov     di, MidiBuffer
        mov     cx, MidiBufferSize
        call    ReadFile
        cmp     dword [di], "FORM"
        jne     BadFile
        mov     [MidiLength], cx
        pop     es
        popa
        ret

; MidiRegister: gives the loaded song to the driver.
MidiRegister:
        pusha
        mov     ax, MIDPAK_REGISTER
        mov     cx, ds
        mov     bx, MidiBuffer
        xor     di, di
        mov     si, [MidiLength]
        call    CallMidpak
        popa
        ret

; MidiPlay: plays the registered song from its start.
MidiPlay:
        pusha
        mov     ax, MIDPAK_PLAY
        xor     bx, bx                  ; each file has one sequence
        call    CallMidpak
        popa
        ret

; MidiStop: stops the song, and keeps its place.
MidiStop:
        pusha
        mov     ax, MIDPAK_STOP
        call    CallMidpak
        popa
        ret

; MidiResume: goes on from where MidiStop stopped.
MidiResume:
        pusha
        mov     ax, MIDPAK_RESUME
        call    CallMidpak
        popa
        ret

; MidiStatus
; Out: AX = SEQ_STOPPED, SEQ_PLAYING or SEQ_DONE
MidiStatus:
        mov     ax, MIDPAK_STATUS
        jmp     CallMidpak

; PlaySong
; In:  BX = index into SongArray
PlaySong:
        cmp     byte [MidiWorking], 0
        je      .done
        call    MidiStop
        call    MidiLoad
        call    MidiRegister
        call    MidiPlay
.done:  ret

; FollowSong: starts a song if the last one has ended.
; In:  BX = index into SongArray
FollowSong:
        push    ax
        call    MidiStatus
        cmp     ax, SEQ_DONE
        pop     ax
        je      PlaySong
        ret

%endif
