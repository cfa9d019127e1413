; A status check consumes nothing, the prompt shows before the wait, and resident programs get
; their INT 28h meanwhile.
%include "dos.inc"
        dos     3400h
        mov     [in_dos], bx
        mov     [in_dos + 2], es
        dos     2528h, idle
        dos     0B00h
        expect  al, 0, "no key yet"
        text    dx, "Name? $"
        dos     0900h
        dos     0A00h, line
        expect_text line, "AH=0Ah waits for the line", 9, 3, "Ada", 13
        expect  byte [seen], 1, "InDOS is 1 during INT 28h"
        text    dx, 10, "Town? $"
        dos     0900h
        dos     3F00h, buffer, 3, 0
        dos     3F00h, buffer + 3, 80, 0
        expect  ax, 3, "a handle read gives the rest of the line"
        expect_text buffer, "with CR and LF", "Rome", 13, 10
        done

idle:   push    ds
        push    bx
        lds     bx, [cs:in_dos]
        mov     bl, [bx]
        mov     [cs:seen], bl
        pop     bx
        pop     ds
        iret

in_dos: dd      0
seen:   db      0
line:   db      9, 0, "#########"
