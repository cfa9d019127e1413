; INT 1Ah: the tick count, midnight, and the real-time clock with its alarm.

%include "../test.inc"
%include "../hardware.inc"

        mov     ah, 01h
        mov     cx, 18h
        mov     dx, 0AFh
        cli
        int     1Ah
        sti
        call    wait_tick
        mov     ah, 00h
        int     1Ah
        expect  cx, 0, "the count wraps at midnight"
        expect_range dx, 0, 1, "to 0"
        expect  al, 1, "and says so"
        mov     ah, 00h
        int     1Ah
        expect  al, 0, "once"

        mov     ah, 05h
        mov     cx, 1999h
        mov     dx, 1231h
        int     1Ah
        mov     ah, 03h
        mov     cx, 2359h
        mov     dx, 5900h
        int     1Ah
        hook    4Ah, alarm, old
        mov     ah, 06h
        xor     cx, cx
        mov     dh, 01h
        int     1Ah
        expect_carry 0, "the alarm is set"
        mov     cx, 45
.wait:  call    wait_tick
        cmp     byte [alarms], 0
        loope   .wait
        expect  byte [alarms], 1, "it calls INT 4Ah"
        mov     ah, 02h
        int     1Ah
        expect  cx, 0, "at 00:00"
        expect  dh, 01h, "and one second"
        mov     ah, 04h
        int     1Ah
        expect  cx, 2000h, "of the next year"
        expect  dx, 0101h, "on 1 January"
        mov     ah, 07h
        int     1Ah
        unhook  4Ah, old
        done

alarm:  inc     byte [cs:alarms]
        iret

old:    dd      0
alarms: db      0
