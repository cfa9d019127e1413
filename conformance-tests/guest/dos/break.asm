; Ctrl-C and critical errors reach their handlers, whose answers DOS obeys.
%include "dos.inc"
        shrink
        dos     2523h, on_break
        press   3, 'k'
        dos     0800h
        expect  byte [breaks], 1, "Ctrl-C calls INT 23h"
        expect  al, 'k', "after IRET the call is made again"
        press   3
        dos     0700h
        expect  al, 3, "AH=07h takes it as a character"

        dos     2523h, on_break_end
        make_file "READ.COM", 0B4h, 8, 0CDh, 21h, 0C3h ; mov ah, 8; int 21h; ret
        press   3
        exec    "READ.COM", ""
        dos     4D00h
        expect  ah, 1, "RETF with carry ends the program"

        dos     2524h, on_error
        dos_path 3D00h, "A:\FILE"
        expect_error 3, "Fail makes the call fail"
        expect  byte [errors], 2, "Retry came first"
        expect  word [error_code], 2, "the drive is not ready"
        expect  byte [error_drive], 0, "it is A:"
        expect  word [caller_ax], 3D00h, "the caller's registers are on the stack"

        mov     byte [errors], 2
        make_file "OPEN.COM", 0B8h, 0, 3Dh, 0BAh, 9, 1, 0CDh, 21h, 0C3h, "A:X", 0
        exec    "OPEN.COM", ""
        dos     4D00h
        expect  ah, 2, "Abort ends the program"
        done

on_break:
        inc     byte [cs:breaks]
        iret

on_break_end:
        stc
        retf

on_error:
        mov     [cs:error_code], di
        mov     [cs:error_drive], al
        mov     bp, sp
        mov     ax, [bp + 6]
        mov     [cs:caller_ax], ax
        movzx   bx, byte [cs:errors]
        inc     byte [cs:errors]
        mov     al, [cs:answers + bx]
        iret

answers:     db 1, 3, 2
breaks:      db 0
errors:      db 0
error_drive: db 0FFh
error_code:  dw 0
caller_ax:   dw 0
