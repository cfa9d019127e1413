; Helpers for tests of the chips. Include it after test.inc.

BIOS_TICKS equ 46Ch

; PORT, VALUE...: writes bytes to one port. Changes AL.
%macro outb 2-*
        push    dx
        mov     dx, %1
  %rep %0 - 1
        mov     al, %2
        out     dx, al
    %rotate 1
  %endrep
        pop     dx
%endmacro

; PORT: reads AL.
%macro inb 1
        push    dx
        mov     dx, %1
        in      al, dx
        pop     dx
%endmacro

; PORT: reads AX, low byte first.
%macro inw_bytes 1
        inb     %1
        mov     ah, al
        inb     %1
        xchg    al, ah
%endmacro

; VECTOR, HANDLER, SAVED: the old vector goes to the dword at SAVED.
%macro hook 3
        push    dword [fs:%1 * 4]
        pop     dword [%3]
        push    cs
        push    %2
        pop     dword [fs:%1 * 4]
%endmacro

; VECTOR, SAVED
%macro unhook 2
        push    dword [%2]
        pop     dword [fs:%1 * 4]
%endmacro

; CHANNEL: latches a counter of the timer, and reads it into AX.
%macro latch 1
        outb    43h, %1 << 6
        inw_bytes 40h + %1
%endmacro

; MICROSECONDS: waits by the refresh bit of port 61h, which needs no interrupts.
%macro delay 1
        push    cx
        mov     cx, %1 * 1000 / 15085 + 1
        call    wait_refreshes
        pop     cx
%endmacro

        jmp     hardware_start

wait_refreshes:
        push    ax
.next:  in      al, 61h
        mov     ah, al
.same:  in      al, 61h
        xor     al, ah
        test    al, 10h
        jz      .same
        loop    .next
        pop     ax
        ret

; Returns just after the next timer tick.
wait_tick:
        push    ax
        mov     ax, [fs:BIOS_TICKS]
.same:  hlt
        cmp     ax, [fs:BIOS_TICKS]
        je      .same
        pop     ax
        ret

; FS is 0 throughout, for the vectors and the BIOS data area.
hardware_start:
        push    0
        pop     fs
