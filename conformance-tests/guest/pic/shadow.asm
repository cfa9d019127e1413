; Where a waiting interrupt is taken after STI and after a load of SS.

%include "../test.inc"
%include "../hardware.inc"

        hook    08h, timer, old

        call    raise
        mov     cx, 5000
.pairs: sti
        cli
        loop    .pairs
        expect  word [taken_at], 0, "no interrupt is taken between STI and CLI"
        sti
        nop
.after_sti:
        nop
        expect  word [taken_at], .after_sti, "STI holds it off for one instruction"

        ; With TF set, the first trap shows how far a load of SS holds things off.
        cli
        hook    01h, note, old_trap
        mov     dx, ss
        call    trace
        mov     ss, dx
        nop
.after_mov:
        nop
        expect  word [taken_at], .after_mov, "MOV SS holds off for one instruction"
        push    ss
        call    trace
        pop     ss
        nop
.after_pop:
        nop
        expect  word [taken_at], .after_pop, "POP SS holds off for one instruction"
        call    trace
        mov     ss, dx
        mov     ss, dx
.after_two:
        nop
        nop
        expect  word [taken_at], .after_two, "a second load of SS does not extend that"

        unhook  01h, old_trap
        unhook  08h, old
        done

; Returns with interrupts off and IRQ 0 waiting.
raise:  cli
        mov     word [taken_at], 0
        outb    20h, 0Ah
.wait:  in      al, 20h
        test    al, 1
        jz      .wait
        ret

; Returns with TF set.
trace:  pop     bx
        pushf
        pop     ax
        or      ax, FLAG_TF
        push    ax
        push    cs
        push    bx
        iret

timer:  push    ax
        outb    20h, 20h
        pop     ax
note:   push    bp
        mov     bp, sp
        push    word [bp + 2]
        pop     word [cs:taken_at]
        and     word [bp + 6], ~FLAG_TF
        pop     bp
        iret

old:    dd      0
old_trap:       dd      0
taken_at:       dw      0
