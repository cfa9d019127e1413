; Moves with control and debug registers, which work in ring 0 and which the host must step over.
%include "client.inc"

        mov     eax, cr0
        expect_bits eax, 80000001h, 1, "CR0 shows protection without paging"
        mov     ebx, -1
        mov     ebx, cr3
        expect  ebx, 0, "there is no page directory"
        mov     cr3, ebx
        mov     esi, -1
        mov     esi, dr7
        expect_bits esi, 0FFh, 0, "no breakpoint is on"
        mov     dr7, esi
        done
