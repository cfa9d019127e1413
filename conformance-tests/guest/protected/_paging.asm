%include "kernel.inc"

        mov     eax, cr0
        bts     eax, 31
        mov     cr0, eax
        done
