; What the keyboard, timer and Sound Blaster drivers need from a protected-mode program.
; real.inc has the same for real mode. These routines keep all registers but their outputs.

EnvironmentSegment equ 2Ch              ; in the PSP, where the host has put a selector

; A handler runs on a stack of the host's, so SS is not DS.
%macro IsrEnter 0
        push    ds
        push    es
        pushad
        mov     ds, [cs:DataSelector]
        mov     es, [cs:DataSelector]
        cld
%endmacro

%macro IsrPop 0
        popad
        pop     es
        pop     ds
%endmacro

%macro IsrLeave 0
        IsrPop
        sti                             ; under some hosts, IRETD leaves the flag as it is
        iretd
%endmacro

%macro IsrChain 1                       ; the slot that HookVector filled
        IsrPop
        jmp     far [cs:%1]
%endmacro

        section .text
; In: AL = vector, EDX = handler, EBX = six-byte slot that receives the old handler.
HookVector:
        pushad
        mov     esi, ebx
        mov     edi, edx
        mov     bl, al
        mov     ax, DPMI_GET_VECTOR
        int     31h
        mov     [esi], edx
        mov     [esi+4], cx
        mov     ax, DPMI_SET_VECTOR
        mov     cx, cs
        mov     edx, edi
        int     31h
        popad
        ret

; In: AL = vector, EBX = the slot that HookVector filled.
UnhookVector:
        pushad
        mov     edx, [ebx]
        mov     cx, [ebx+4]
        mov     bl, al
        mov     ax, DPMI_SET_VECTOR
        int     31h
        popad
        ret

; Gets memory below 1 MB, which DMA can reach.
; In: BX = paragraphs. Out: CF set on failure; else DX = selector, EAX = linear address.
AllocLowMemory:
        push    ebx
        mov     ax, DPMI_ALLOCATE_DOS
        int     31h
        jc      .done
        movzx   eax, ax
        shl     eax, 4
.done:  pop     ebx
        ret
