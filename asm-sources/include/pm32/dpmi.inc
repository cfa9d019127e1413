; Start-up: turns a .COM program into a 32-bit client of a DPMI host, and calls Main.
; This must be the first code of the program.
;
; The program stays where DOS loaded it. Its code and data selectors start at the PSP and
; are 4 GB long, so labels keep their values, and any other memory is reached with a near
; pointer: its linear address minus ProgramBase.

START_STACK_BYTES       equ 1000h       ; until there is extended memory for the real one
STACK_BYTES             equ 10000h
MAX_EXIT_ROUTINES       equ 8

DPMI_ALLOCATE_SELECTORS equ 0000h
DPMI_SET_BASE           equ 0007h
DPMI_SET_LIMIT          equ 0008h
DPMI_SET_RIGHTS         equ 0009h
DPMI_ALLOCATE_DOS       equ 0100h
DPMI_GET_VECTOR         equ 0204h
DPMI_SET_VECTOR         equ 0205h
DPMI_REAL_INTERRUPT     equ 0300h
DPMI_ALLOCATE           equ 0501h
DPMI_LOCK               equ 0600h
DPMI_MAP_PHYSICAL       equ 0800h

RIGHTS_CODE32           equ 0C09Ah      ; present, readable, 32-bit, limit in pages
RIGHTS_DATA32           equ 0C092h      ; present, writable, 32-bit, limit in pages

struc RealRegisters                     ; as function 0300h wants them
        .edi    resd 1
        .esi    resd 1
        .ebp    resd 2
        .ebx    resd 1
        .edx    resd 1
        .ecx    resd 1
        .eax    resd 1
        .flags  resw 1
        .es     resw 1
        .ds     resw 5
        .stack  resd 1
endstruc

        cpu     pentium                 ; with MMX, but without CMOV
        org     100h
        section .text
        section .data    follows=.text align=4
        section .strings follows=.data align=1
        section .bss     follows=.strings nobits align=16
BssStart:
        section .stack   follows=.bss nobits align=16
BssEnd:         resb START_STACK_BYTES
StackTop:

        section .data
ProgramSegment  dd 0
ProgramBase     dd 0                    ; the linear address of offset 0
DataSelector    dw 0
HostEntry       dd 0
NoHostText      db "This program needs a DPMI host, such as CWSDPMI or HDPMI32.", 13, 10, "$"
NoMemoryText    db "There is not enough conventional memory.", 13, 10, "$"
                align 4

        section .bss
Real            resb RealRegisters_size ; in and out of RealInterrupt
                alignb 4
ExitRoutines    resd MAX_EXIT_ROUTINES
ExitRoutineCount resd 1

        section .text
        bits    16
Start16:
        mov     ax, cs
        mov     [ProgramSegment], ax
        movzx   eax, ax
        shl     eax, 4
        mov     [ProgramBase], eax

        mov     ebx, StackTop           ; give DOS back the memory above the stack
        shr     ebx, 4
        mov     ah, 4Ah
        int     21h
        mov     dx, NoMemoryText
        jc      .refuse

        mov     ax, 1687h               ; is there a host, and does it take 32-bit clients?
        int     2Fh
        mov     dx, NoHostText
        test    ax, ax
        jnz     .refuse
        test    bl, 1
        jz      .refuse
        mov     [HostEntry], di
        mov     [HostEntry+2], es

        lea     bx, [si+1]              ; the host asks for SI paragraphs of its own
        mov     ah, 48h
        int     21h
        mov     dx, NoMemoryText
        jc      .refuse
        mov     es, ax
        mov     ax, 1
        call    far [HostEntry]
        jnc     .protected
.refuse:
        mov     ah, 09h
        int     21h
        mov     ax, 4C01h
        int     21h

.protected:
        mov     si, RIGHTS_DATA32
        call    MakeSelector16
        mov     [DataSelector], bx
        mov     si, RIGHTS_CODE32
        call    MakeSelector16
        push    bx
        push    Start32
        retf

; Makes a 4 GB selector that starts at the PSP.
; In: SI = access rights. Out: BX = selector.
MakeSelector16:
        mov     ax, DPMI_ALLOCATE_SELECTORS
        mov     cx, 1
        int     31h
        mov     bx, ax
        mov     ax, DPMI_SET_BASE
        mov     cx, [ProgramBase+2]
        mov     dx, [ProgramBase]
        int     31h
        mov     cx, cs                  ; the descriptor must have our own privilege level
        and     cx, 3
        shl     cx, 5
        or      cx, si
        mov     ax, DPMI_SET_RIGHTS
        int     31h
        mov     ax, DPMI_SET_LIMIT
        mov     cx, 0FFFFh
        mov     dx, cx
        int     31h
        ret

        bits    32
Start32:
        mov     ax, [DataSelector]
        mov     ds, ax
        mov     es, ax
        mov     ss, ax
        mov     esp, StackTop
        cld
        mov     edi, BssStart
        mov     ecx, BssEnd
        sub     ecx, edi
        xor     eax, eax
        rep stosb
        fninit
        invoke  Allocate, STACK_BYTES
        lea     esp, [eax+STACK_BYTES]
        call    Main
        mov     ebx, eax
        call    RunExitRoutines
        mov     al, bl
        mov     ah, 4Ch
        int     21h

; Notes a routine that puts something back as DOS had it.
proc AtExit, routine
        mov     ecx, [ExitRoutineCount]
        copy    [ExitRoutines+ecx*4], [ebp+.routine]
        inc     dword [ExitRoutineCount]
endproc

; Calls the routines noted by AtExit, the latest first, and forgets them.
proc RunExitRoutines
.next:  mov     ecx, [ExitRoutineCount]
        jecxz   .return
        dec     dword [ExitRoutineCount]
        call    [ExitRoutines+ecx*4-4]
        jmp     .next
endproc

; Ends the program with a message, as for Print, and exit code 1.
proc Fail, template, value
        call    RunExitRoutines
        invoke  Print, [ebp+.template], [ebp+.value]
        mov     ax, 4C01h
        int     21h
endproc

; Runs a real-mode interrupt with the registers in Real, which it updates.
; Returns AX in EAX, and the handler's carry flag.
proc RealInterrupt, number
        mov     dword [Real+RealRegisters.stack], 0     ; the host lends its own
        mov     word [Real+RealRegisters.flags], 0
        mov     eax, DPMI_REAL_INTERRUPT
        mov     ebx, [ebp+.number]
        xor     ecx, ecx
        mov     edi, Real
        int     31h
        movzx   eax, word [Real+RealRegisters.eax]
        bt      word [Real+RealRegisters.flags], 0
endproc

; Points the real-mode DS:DX and ES:DI at one of the program's own variables.
proc PointRealRegistersAt, variable
        mov     eax, [ebp+.variable]
        mov     edx, eax
        shr     eax, 4
        add     eax, [ProgramSegment]
        and     edx, 0Fh
        mov     [Real+RealRegisters.ds], ax
        mov     [Real+RealRegisters.es], ax
        mov     [Real+RealRegisters.edx], edx
        mov     [Real+RealRegisters.edi], edx
endproc

; Turns the linear address in BX:CX, as DPMI returns it, into a near pointer in EAX.
NearPointer:
        mov     eax, ebx
        shl     eax, 16
        mov     ax, cx
        sub     eax, [ProgramBase]
        ret

; Returns a block of extended memory, which is the program's until it ends.
; It is locked, so that an interrupt handler may use it.
proc Allocate, bytes
        mov     eax, DPMI_ALLOCATE
        mov     bx, [ebp+.bytes+2]
        mov     cx, [ebp+.bytes]
        int     31h
        jnc     .lock
        invoke  Fail, `There is not enough extended memory.\n`
.lock:  mov     eax, DPMI_LOCK
        mov     si, [ebp+.bytes+2]
        mov     di, [ebp+.bytes]
        int     31h
        call    NearPointer
endproc
