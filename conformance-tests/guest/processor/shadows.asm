; The instruction after STI, MOV SS or POP SS runs before any interrupt.

%include "../test.inc"

; Leaves a timer interrupt waiting, with IF clear.
%macro await_request 0
        cli
        mov     word [taken_at], 0
        mov     al, 0Ah                 ; read the request register
        out     20h, al
%%poll: in      al, 20h
        test    al, 1
        jz      %%poll
%endmacro

        push    0
        pop     es
        cli
        push    dword [es:8 * 4]
        mov     word [es:8 * 4], timer
        mov     [es:8 * 4 + 2], cs
        mov     dx, ss

pair:   await_request
        sti
        cli
        expect  word [taken_at], 0, "none between STI and CLI"
        sti
        nop
.a:     cli
        expect  word [taken_at], .a, "one instruction after STI"

twice:  await_request
        sti
        sti
.a:     nop
        cli
        expect  word [taken_at], .a, "a second STI adds nothing"

flags:  await_request
        pushf
        pop     ax
        or      ah, 2
        push    ax
        popf
.a:     cli
        expect  word [taken_at], .a, "POPF has no shadow"

halt:   await_request
        sti
        hlt
.a:     cli
        expect  word [taken_at], .a, "STI and HLT miss no interrupt"

; Switches stacks again and again under a fast timer, whose handler notes a half-switched one.
stacks: mov     al, 34h
        out     43h, al
        mov     al, 101
        out     40h, al
        xor     al, al
        out     40h, al
        mov     word [ticks], 0
        sti
.again: mov     bx, sp
        mov     ss, dx
.a:     mov     sp, bx
        push    ss
        pop     ss
.b:     mov     sp, bx
        cmp     word [ticks], 500
        jb      .again
        cli
        expect  byte [torn], 0, "none after MOV SS or POP SS"

        mov     al, 36h
        out     43h, al
        xor     al, al
        out     40h, al
        out     40h, al
        pop     dword [es:8 * 4]
        done

timer:  push    ax
        push    bp
        mov     bp, sp
        mov     ax, [bp + 4]
        mov     [taken_at], ax
        inc     word [ticks]
        cmp     ax, stacks.a
        je      .torn
        cmp     ax, stacks.b
        jne     .out
.torn:  mov     byte [torn], 1
.out:   mov     al, 20h
        out     20h, al
        pop     bp
        pop     ax
        iret

taken_at: dw    0
ticks:  dw      0
torn:   db      0
