; Start-up, interrupts, memory and files for a real-mode .COM program on a 386.
; Include it first: it sets the origin, and runs the program's Main with .bss cleared. The program
; also supplies Fail, which restores the machine and jumps to ExitWithMessage.
;
; In every include file a routine keeps all registers but its outputs, and expects DS to
; address the program's data.
%ifndef REAL_INC
%define REAL_INC

bits 16
org 100h

%include "hardware.inc"

EnvironmentSegment equ 2Ch              ; in the program segment prefix
CommandTail     equ 80h                 ; there too: a length, and then the text
SEGMENT_PARAGRAPHS equ 1000h
CR              equ 13
LF              equ 10
STDOUT          equ 1
STDERR          equ 2
NUMBER_DIGITS   equ 5

; A handler starts with IsrEnter, and ends with IsrLeave or with IsrChain and the slot that
; HookVector filled.
%macro IsrEnter 0
        push    ds
        push    es
        pushad
        mov     ax, cs
        mov     ds, ax
        mov     es, ax
        cld
%endmacro

%macro IsrRestore 0
        popad
        pop     es
        pop     ds
%endmacro

%macro IsrLeave 0
        IsrRestore
        iret
%endmacro

%macro IsrChain 1
        IsrRestore
        jmp     far [cs:%1]
%endmacro

section .text

Start:
        mov     ah, 4Ah                 ; DOS gave us all memory: keep only our segment
        mov     bx, SEGMENT_PARAGRAPHS
        int     21h
        mov     di, section..bss.start
        mov     cx, sp
        sub     cx, di
        xor     al, al
        cld
        rep stosb
        jmp     Main

; HookVector: installs an interrupt handler.
; In:  AL = vector, DX = handler, BX = six-byte slot that receives the old handler
HookVector:
        pusha
        push    es
        mov     si, bx
        mov     ah, 35h
        int     21h
        mov     [si], bx
        mov     [si + 2], es
        mov     ah, 25h
        int     21h
        pop     es
        popa
        ret

; UnhookVector: puts the old handler back.
; In:  AL = vector, BX = the slot that HookVector filled
UnhookVector:
        pusha
        push    ds
        lds     dx, [bx]
        mov     ah, 25h
        int     21h
        pop     ds
        popa
        ret

; AllocLowMemory: gets memory from DOS, which frees it when the program ends.
; In:  BX = size in paragraphs
; Out: CF set if there is not enough; else DX = segment, EAX = linear address
AllocLowMemory:
        push    bx
        mov     ah, 48h
        int     21h
        jc      .done
        mov     dx, ax
        movzx   eax, ax
        shl     eax, 4
.done:  pop     bx
        ret

; AllocSegment: gets 64 KB, or ends the program through its Fail.
; Out: AX = segment
AllocSegment:
        push    bx
        push    dx
        mov     bx, SEGMENT_PARAGRAPHS
        call    AllocLowMemory
        mov     ax, dx
        pop     dx
        pop     bx
        jc      .full
        ret
.full:  mov     si, NoMemoryMessage
        xor     dx, dx
        jmp     Fail

; ReadFile: reads a file, or as much of it as fits, or ends the program through its Fail.
; In:  DX = zero-ended name, ES:DI = buffer, CX = size of the buffer
; Out: CX = bytes read
ReadFile:
        push    ax
        push    bx
        mov     ax, 3D00h
        int     21h
        jc      .missing
        mov     bx, ax
        push    dx
        push    ds
        push    es
        pop     ds
        mov     dx, di
        mov     ah, 3Fh
        int     21h
        pop     ds
        pop     dx
        jc      BadFile
        mov     cx, ax
        mov     ah, 3Eh
        int     21h
        pop     bx
        pop     ax
        ret
.missing:
        mov     si, Errormsg
        jmp     Fail

; BadFile: ends the program through its Fail.
; In:  DX = name of a file that cannot be read, or makes no sense
BadFile:
        mov     si, Errormsg2
        jmp     Fail

; FormatNumber
; In:  AX = unsigned number, DI = buffer for NUMBER_DIGITS + 1 bytes
; Out: the buffer holds the number in decimal, zero-ended, with leading zeros;
;      SI = its first digit that counts
FormatNumber:
        push    ax
        push    bx
        push    dx
        mov     bx, NUMBER_DIGITS
        mov     byte [di + bx], 0
        lea     si, [di + bx - 1]
.digit: dec     bx
        test    ax, ax
        jz      .divide
        lea     si, [di + bx]
.divide:
        xor     dx, dx
        div     word [Ten]
        add     dl, "0"
        mov     [di + bx], dl
        test    bx, bx
        jnz     .digit
        pop     dx
        pop     bx
        pop     ax
        ret

; WriteText
; In:  SI = zero-ended text, BX = file handle
WriteText:
        pusha
        mov     dx, si
.seek:  lodsb
        test    al, al
        jnz     .seek
        lea     cx, [si - 1]
        sub     cx, dx
        mov     ah, 40h
        int     21h
        popa
        ret

; ExitWithScore: prints a line that ends in a number, and ends the program with code 0.
; In:  SI = zero-ended text, AX = number
ExitWithScore:
        mov     bx, STDOUT
        call    WriteText
        mov     di, ScoreDigits
        call    FormatNumber
        call    WriteText
        xor     al, al
        jmp     EndLineAndExit

; ExitWithMessage: prints a line on standard error, and ends the program with code 1.
; In:  SI = zero-ended message, DX = zero-ended file name to follow it, or 0
ExitWithMessage:
        mov     bx, STDERR
        call    WriteText
        mov     al, 1
        mov     si, dx
        test    si, si
        jz      EndLineAndExit
        call    WriteText
        ; falls through

; EndLineAndExit
; In:  BX = file handle, AL = exit code
EndLineAndExit:
        mov     si, NewLine
        call    WriteText
        mov     ah, 4Ch
        int     21h

section .bss

ScoreDigits     resb NUMBER_DIGITS + 1

section .data

Errormsg        db "Error opening file ", 0
Errormsg2       db "Error reading file ", 0
NoMemoryMessage db "Not enough memory", 0
NewLine         db CR, LF, 0
Ten             dw 10

section .text
%endif
