; Continuous 8-bit mono output on a Sound Blaster 16. For 16-bit and 32-bit programs.
;
; The DMA controller loops over one buffer. The card interrupts each time it finishes a half, and
; the handler has that half refilled while the other plays. Define SOUND_RATE first.
%ifndef SOUNDBLASTER_INC
%define SOUNDBLASTER_INC

%include "hardware.inc"

%if SOUND_RATE > 16000
SB_HALF         equ 1024                ; samples between interrupts: about a twentieth of a second
%else
SB_HALF         equ 512
%endif
SB_BUFFER       equ 2 * SB_HALF
SB_SILENCE      equ 80h

; Ports, from the card's base
SB_RESET        equ 06h
SB_READ         equ 0Ah
SB_WRITE        equ 0Ch
SB_STATUS       equ 0Eh                 ; reading it also acknowledges the interrupt

; Commands of the digital signal processor
DSP_SET_RATE    equ 41h
DSP_PLAY_LOOP   equ 0C6h
DSP_SPEAKER_ON  equ 0D1h
DSP_READY       equ 0AAh

section .data

SbDmaPagePorts  db 87h, 83h, 81h, 82h

section .bss

SbBase          resw 1
SbIrq           resb 1
SbDma           resb 1
SbPlaying       resb 1
SbOldMasks      resw 1
SbFill          resd 1
SbSegment       resw 1
SbOffset        resd 1                  ; of the buffer in that segment
SbNextHalf      resd 1                  ; 0 or SB_HALF
SbOldVector     resb 6

section .text

; SbStart: finds the card that the BLASTER variable describes, and starts it playing.
; In:  EDX = routine that writes SB_HALF samples at ES:EDI. It runs inside the interrupt, and may
;      change any general register.
; Out: CF set if there is no card
SbStart:
        pushad
        mov     [SbFill], edx
        call    SbReadSettings
        jc      .done
        call    SbResetDsp
        jc      .done
        call    SbAllocBuffer
        jc      .done
        call    SbProgramDma
        call    SbHookIrq
        mov     al, DSP_SPEAKER_ON
        call    SbWrite
        mov     al, DSP_SET_RATE
        call    SbWrite
        mov     al, SOUND_RATE >> 8
        call    SbWrite
        mov     al, SOUND_RATE & 0FFh
        call    SbWrite
        mov     al, DSP_PLAY_LOOP
        call    SbWrite
        xor     al, al                  ; unsigned, mono
        call    SbWrite
        mov     al, (SB_HALF - 1) & 0FFh
        call    SbWrite
        mov     al, (SB_HALF - 1) >> 8
        call    SbWrite
        mov     byte [SbPlaying], 1
        clc
.done:  popad
        ret

; SbStop: silences the card and restores its interrupt. Harmless if it never started.
SbStop:
        cmp     byte [SbPlaying], 0
        je      .idle
        pushad
        mov     byte [SbPlaying], 0
        call    SbResetDsp
        mov     al, [SbDma]
        or      al, DMA_MASK_ON
        out     DMA_MASK, al
        mov     ax, [SbOldMasks]
        call    SbSetMasks
        call    SbVector
        mov     ebx, SbOldVector
        call    UnhookVector
        popad
.idle:  ret

; SbHandler
SbHandler:
        IsrEnter
        mov     dx, [SbBase]
        add     dx, SB_STATUS
        in      al, dx
        mov     es, [SbSegment]
        mov     edi, [SbOffset]
        add     edi, [SbNextHalf]
        xor     dword [SbNextHalf], SB_HALF
        call    [SbFill]
        mov     al, PIC_EOI
        cmp     byte [SbIrq], 8
        jb      .first
        out     PIC2_COMMAND, al
.first: out     PIC1_COMMAND, al
        IsrLeave

; The routines below serve SbStart and SbStop, and keep no general register.

; SbReadSettings: finds BLASTER in the environment, and takes its A, I and D.
; Out: CF set if there is no such variable, or it names no usable DMA channel
SbReadSettings:
        push    es
        mov     es, [EnvironmentSegment]
        xor     esi, esi
.entry: cmp     byte [es:esi], 0
        je      .none
        cmp     dword [es:esi], "BLAS"
        jne     .skip
        cmp     dword [es:esi + 4], "TER="
        je      .found
.skip:  inc     esi
        cmp     byte [es:esi - 1], 0
        jne     .skip
        jmp     .entry
.found: add     esi, 8
.field: mov     bl, [es:esi]
        inc     esi
        test    bl, bl
        jz      .end
        or      bl, 20h                 ; lower case
        mov     cx, 10
        cmp     bl, "i"
        je      .irq
        cmp     bl, "d"
        je      .dma
        cmp     bl, "a"
        jne     .field
        mov     cx, 16
        call    SbReadNumber
        mov     [SbBase], ax
        jmp     .field
.irq:   call    SbReadNumber
        mov     [SbIrq], al
        jmp     .field
.dma:   call    SbReadNumber
        mov     [SbDma], al
        jmp     .field
.end:   cmp     byte [SbDma], 4
        cmc
        pop     es
        ret
.none:  stc
        pop     es
        ret

; SbReadNumber: a card's base address has no letters in it, so digits are enough.
; In:  ES:ESI = digits, CX = radix
; Out: AX = number, ESI = past it
SbReadNumber:
        xor     ax, ax
.digit: movzx   dx, byte [es:esi]
        sub     dl, "0"
        cmp     dl, 9
        ja      .done
        imul    ax, cx
        add     ax, dx
        inc     esi
        jmp     .digit
.done:  ret

; SbResetDsp
; Out: CF set if the card does not answer
SbResetDsp:
        mov     dx, [SbBase]
        add     dx, SB_RESET
        mov     al, 1
        out     dx, al
        times 8 in al, dx               ; the pulse must last 3 microseconds
        xor     al, al
        out     dx, al
        add     dx, SB_STATUS - SB_RESET
        mov     cx, 1000
.wait:  in      al, dx
        test    al, al
        js      .answer
        dec     cx
        jnz     .wait
.absent:
        stc
        ret
.answer:
        add     dx, SB_READ - SB_STATUS
        in      al, dx
        cmp     al, DSP_READY
        jne     .absent
        ret

; SbWrite
; In:  AL = command or operand
SbWrite:
        mov     ah, al
        mov     dx, [SbBase]
        add     dx, SB_WRITE
.busy:  in      al, dx
        test    al, al
        js      .busy
        mov     al, ah
        out     dx, al
        ret

; SbAllocBuffer: DMA cannot cross a 64 KB boundary, so this takes twice the room and aligns in it.
; Out: CF set if there is no memory; else EBX = physical address of a silent buffer
SbAllocBuffer:
        mov     bx, 2 * SB_BUFFER / 16
        call    AllocLowMemory
        jc      .done
        mov     [SbSegment], dx
        mov     edi, eax
        neg     edi
        and     edi, SB_BUFFER - 1
        mov     [SbOffset], edi
        mov     dword [SbNextHalf], 0
        lea     ebx, [eax + edi]
        push    es
        mov     es, dx
        mov     ecx, SB_BUFFER
        mov     al, SB_SILENCE
        rep stosb
        pop     es
        clc
.done:  ret

; SbProgramDma
; In:  EBX = physical address of the buffer
SbProgramDma:
        movzx   ecx, byte [SbDma]
        lea     eax, [ecx + DMA_MASK_ON]
        out     DMA_MASK, al
        lea     eax, [ecx + DMA_PLAY_LOOP]
        out     DMA_MODE, al
        out     DMA_FLIP_FLOP, al
        lea     edx, [ecx * 2]          ; the channel's address port; its count port is next
        mov     al, bl
        out     dx, al
        mov     al, bh
        out     dx, al
        inc     dx
        mov     al, (SB_BUFFER - 1) & 0FFh
        out     dx, al
        mov     al, (SB_BUFFER - 1) >> 8
        out     dx, al
        mov     dl, [SbDmaPagePorts + ecx]
        shld    eax, ebx, 16
        out     dx, al
        mov     al, cl
        out     DMA_MASK, al
        ret

; SbHookIrq: installs SbHandler and unmasks its line.
SbHookIrq:
        call    SbVector
        mov     edx, SbHandler
        mov     ebx, SbOldVector
        call    HookVector
        in      al, PIC2_MASK
        mov     ah, al
        in      al, PIC1_MASK
        mov     [SbOldMasks], ax
        movzx   cx, byte [SbIrq]
        btr     ax, cx
        btr     ax, 2                   ; the line of the second controller
        ; falls through

; SbSetMasks
; In:  AL, AH = masks of the first and second interrupt controllers
SbSetMasks:
        out     PIC1_MASK, al
        mov     al, ah
        out     PIC2_MASK, al
        ret

; SbVector
; Out: AL = the card's interrupt vector
SbVector:
        mov     al, [SbIrq]
        cmp     al, 8
        jb      .first
        add     al, PIC2_VECTOR - 8 - PIC1_VECTOR
.first: add     al, PIC1_VECTOR
        ret

%endif
