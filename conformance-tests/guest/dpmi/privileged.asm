; Moves with control and debug registers, which work in ring 0 and which the host must step over.
%include "client.inc"

        mov     eax, cr0
        and     eax, 80000001h
        expect  eax, 1, "CR0 shows protection without paging"
        mov     ebx, -1
        mov     ebx, cr3
        expect  ebx, 0, "there is no page directory"
        mov     cr3, ebx
        mov     esi, -1
        mov     esi, dr7
        and     esi, 0FFh
        expect  esi, 0, "no breakpoint is on"
        mov     dr7, esi
        done
