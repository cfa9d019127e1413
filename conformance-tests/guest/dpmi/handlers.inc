; Functions 0202h to 0205h and 0900h to 0902h: exceptions, and interrupts in both modes.

; The frame of an exception handler, above its return address.
FRAME_ERROR equ 2 * WORD_SIZE
FRAME_IP equ 3 * WORD_SIZE
FRAME_CS equ 4 * WORD_SIZE
FRAME_SP equ 6 * WORD_SIZE
FRAME_SS equ 7 * WORD_SIZE

%macro keep_old 1
        mov     bl, %1
        dpmi    0204h
        mov     [old_%1], edx
        mov     [old_%1 + WORD_SIZE], cx
%endmacro

%macro put_back 1
        mov     bl, %1
        mov     edx, [old_%1]
        mov     cx, [old_%1 + WORD_SIZE]
        dpmi    0205h
%endmacro

        dpmi    0900h
        expect  al, 1, "interrupts were on"
        dpmi    0902h
        expect  al, 0, "and are now off"
        dpmi    0901h
        expect  ax, 0900h, "AX undoes the call that turns them on"

        mov     bl, 20h
        fails   0202h, "there are 32 exceptions"
        set_handler 0203h, 13, skip_two_bytes
        xor     edx, edx
        dpmi    0202h
        expect  dx, skip_two_bytes, "get an exception handler"
        mov     ax, 0FFF7h
        mov     ebp, esp
faulting:
        mov     fs, ax
        expect  word [error_code], 0FFF4h, "the handler gets the error code"
        expect  word [fault_ip], faulting, "and the faulting instruction"
        expect  bp, [fault_sp], "and the stack pointer"
        mov     ax, ss
        cmp     ax, [handler_ss]
        expect_that ne, "it runs on the locked stack"
        set_handler 0203h, 0, skip_two_bytes
        xor     cx, cx
dividing:
        div     cl
        expect  word [fault_ip], dividing, "a divide error"
        set_handler 0203h, 3, skip_two_bytes
        int3
after_int3:
        ud2
        expect  word [fault_ip], after_int3, "INT3 is an exception"

        set_handler 0205h, 61h, software
        xor     edx, edx
        dpmi    0204h
        expect  dx, software, "get an interrupt handler"
        int     61h
        mov     cx, ss
        expect  bx, cx, "a software interrupt stays on the client's stack"
        test    ah, 2
        expect_zero 0, "and leaves interrupts on"

        keep_old 21h
        set_handler 0205h, 21h, chain_21h
        mov     ah, 3Eh
        mov     bx, 99
        int     21h
        expect_carry 1, "a chained interrupt reaches DOS, and its carry comes back"
        put_back 21h

        keep_old 08h
        keep_old 1Ch
        set_handler 0205h, 08h, timer
        set_handler 0205h, 1Ch, user_timer
.wait:  cmp     word [user_ticks], 2
        jb      .wait
        cli
        mov     ax, [ticks]
        cmp     ax, 0
        expect_that ne, "IRQ 0 reaches the client, and through the BIOS so does INT 1Ch"
        mov     ax, ss
        cmp     ax, [timer_ss]
        expect_that ne, "on the locked stack"
        mov     word [ticks], 0
        sti
        mov     edi, real_call
        mov     word [real_call + rm.ip], real_wait
        mov     ax, [real_segment]
        mov     [real_call + rm.cs], ax
        xor     bx, bx
        xor     cx, cx
        dpmi    0301h
        cmp     word [ticks], 2
        expect_that ae, "IRQ 0 is passed up from real mode"
        put_back 08h
        put_back 1Ch

        set_handler 0205h, 23h, ctrl_c
        set_handler 0205h, 24h, critical_error
        mov     word [real_call + rm.ip], real_errors
        xor     bx, bx
        xor     cx, cx
        dpmi    0301h
        expect  byte [breaks], 1, "INT 23h is passed up"
        expect  byte [real_call + rm.eax], 3, "INT 24h is passed up, and its answer comes back"
        done

skip_two_bytes:
        push    eax
        push    ebp
        mov     ebp, esp
        and     ebp, WORD_MASK
        add     ebp, 8
        mov     [handler_ss], ss
        mov     ax, [ebp + FRAME_ERROR]
        mov     [error_code], ax
        mov     ax, [ebp + FRAME_IP]
        mov     [fault_ip], ax
        mov     ax, [ebp + FRAME_SP]
        mov     [fault_sp], ax
        add     word [ebp + FRAME_IP], 2
        pop     ebp
        pop     eax
        retf

software:
        mov     bx, ss
        pushf
        pop     WORD_REGISTER
        iret

chain_21h:
        jmp     far [cs:old_21h]

timer:  push    ds
        mov     ds, [cs:data_selector]
        inc     word [ticks]
        mov     [timer_ss], ss
        pop     ds
        jmp     far [cs:old_08h]

user_timer:
        push    ds
        mov     ds, [cs:data_selector]
        inc     word [user_ticks]
        pop     ds
        iret

ctrl_c: push    ds
        mov     ds, [cs:data_selector]
        inc     byte [breaks]
        pop     ds
        iret

critical_error:
        mov     al, 3
        iret

        bits    16
real_wait:
        sti
.wait:  cmp     word [cs:ticks], 2
        jb      .wait
        retf

real_errors:
        int     23h
        mov     al, 0
        int     24h
        retf

old_08h:    dd 0, 0
old_1Ch:    dd 0, 0
old_21h:    dd 0, 0
ticks:      dw 0
user_ticks: dw 0
breaks:     db 0
timer_ss:   dw 0
handler_ss: dw 0
error_code: dw 0
fault_ip:   dw 0
fault_sp:   dw 0
