; Ctrl+Break calls INT 1Bh, and INT 15h AH=4Fh can change and drop keys.

%include "../test.inc"
%include "../hardware.inc"

        hook    1Bh, break, old_break
        hook    15h, intercept, old_system
        mov     ah, 00h
        int     16h
        expect  ax, 2E63h, "A is dropped, and B becomes C"
        mov     ah, 00h
        int     16h
        expect  ax, 0, "Ctrl+Break stores a null key"
        expect  byte [breaks], 1, "and calls INT 1Bh"
        expect_bits byte [fs:471h], 80h, 80h, "and sets the break flag"
        mov     ah, 00h
        int     16h
        expect  ax, 1579h, "the key that ends a pause is not stored"
        unhook  15h, old_system
        unhook  1Bh, old_break
        done

break:  inc     byte [cs:breaks]
        iret

intercept:
        cmp     ax, 4F1Eh
        je      .drop
        cmp     ax, 4F30h
        jne     .chain
        mov     al, 2Eh
.chain: jmp     far [cs:old_system]
.drop:  clc
        retf    2

old_break:      dd      0
old_system:     dd      0
breaks: db      0
