; Single-step traps: where they start and stop, and which instructions have none after them.

%include "../test.inc"

%macro trace_on 0
        mov     word [next], log
        pushf
        pushf
        pop     ax
        or      ah, 1
        push    ax
        popf
%endmacro

; NAME, and the return addresses that the handler must have seen
%macro expect_log 2-*
  %define %%name %1
        expect  word [next], log + 2 * (%0 - 1), %%name
  %assign %%at 0
  %rep %0 - 1
    %rotate 1
        expect  word [log + %%at], %1, %%name
    %assign %%at %%at + 2
  %endrep
%endmacro

        push    ds
        push    0
        pop     ds
        cli
        mov     word [1 * 4], step
        mov     [1 * 4 + 2], cs
        mov     word [60h * 4], service
        mov     [60h * 4 + 2], cs
        pop     ds

plain:  trace_on
        nop
.a:     jmp     .b
        nop
.b:     popf
.c:     expect_log "none after the POPF that sets TF, one after that which clears it", .a, .b, .c

stack:  mov     dx, ss
        trace_on
        mov     ss, dx
        nop
.a:     push    ss
.b:     pop     ss
        nop
.c:     popf
.d:     expect_log "none after a load of SS", .a, .b, .c, .d

string: mov     cx, 3
        mov     si, log
        trace_on
.a:     rep     lodsb
.b:     popf
.c:     expect_log "one after each iteration of REP", .a, .a, .b, .c

soft:   trace_on
        int     60h
        nop
.a:     popf
.b:     expect_log "none in or after INT", .a, .b
        done

step:   push    bp
        push    bx
        mov     bp, sp
        mov     bx, [next]
        mov     bp, [bp + 4]
        mov     [bx], bp
        add     word [next], 2
        pop     bx
        pop     bp
service:
        iret

next:   dw      0
log:    times 16 dw 0
