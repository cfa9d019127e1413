; Helpers for tests of the chips. Include it after test.inc.

BIOS_TICKS equ 46Ch

; The counter that `delay` reads. It must stay in mode 2 with a count of 65536.
%ifndef DELAY_COUNTER
  %define DELAY_COUNTER 0
%endif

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

; MICROSECONDS: waits by polling a counter, which needs no interrupts.
%macro delay 1
        push    dword %1 * 1193182 / 1000000
        call    wait_counts
%endmacro

        jmp     hardware_start

wait_counts:
        pushad
        mov     bp, sp
        latch   DELAY_COUNTER
.next:  mov     bx, ax
        latch   DELAY_COUNTER
        sub     bx, ax
        movzx   ebx, bx
        sub     [bp + 34], ebx
        jnc     .next
        popad
        ret     4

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
        outb    61h, 1
        outb    43h, DELAY_COUNTER << 6 | 34h
        outb    40h + DELAY_COUNTER, 0, 0
