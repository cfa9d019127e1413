; A stack machine that dispatches through a table, running a bytecode that follows Collatz chains.

%include "kernel.inc"

%assign opcodes 0
%macro opcode 1-*
  %rep %0
    %1 equ opcodes
    %assign opcodes opcodes + 2
    %rotate 1
  %endrep
%endmacro
        opcode  LIT, GET, PUT, PLUS, TIMES_, HALVE, MASK, LESS, JUMP, JUMPZ, STOP

START   equ 0
VALUE   equ 2
STEPS   equ 4

        mov     edi, SCALED(3500)
run:    mov     si, program
dispatch:
        lodsb
        xor     bh, bh
        mov     bl, al
        jmp     [handlers + bx]

do_lit: lodsw
        push    ax
        jmp     dispatch
do_get: lodsb
        cbw
        mov     bx, ax
        push    word [variables + bx]
        jmp     dispatch
do_put: lodsb
        cbw
        mov     bx, ax
        pop     word [variables + bx]
        jmp     dispatch
do_plus:
        pop     ax
        mov     bp, sp
        add     [bp], ax
        jmp     dispatch
do_times:
        pop     ax
        pop     cx
        mul     cx
        push    ax
        jmp     dispatch
do_halve:
        pop     ax
        shr     ax, 1
        push    ax
        jmp     dispatch
do_mask:
        pop     ax
        pop     cx
        and     ax, cx
        push    ax
        jmp     dispatch
do_less:
        pop     cx
        pop     ax
        cmp     ax, cx
        sbb     ax, ax
        push    ax
        jmp     dispatch
do_jumpz:
        pop     cx
        jcxz    do_jump
        add     si, 2
        jmp     dispatch
do_jump:
        mov     si, [si]
        jmp     dispatch
do_stop:
        mov     eax, [variables + VALUE]
        fold    eax
        dec     edi
        jnz     run
        jmp     finish

handlers:
        dw      do_lit, do_get, do_put, do_plus, do_times, do_halve, do_mask, do_less
        dw      do_jump, do_jumpz, do_stop

%macro with_word 2
        db      %1
        dw      %2
%endmacro

program:
        with_word LIT, 200
        db      PUT, START
.chain: db      GET, START, PUT, VALUE
.step:  with_word LIT, 1
        db      GET, VALUE, LESS
        with_word JUMPZ, .ended
        with_word LIT, 1
        db      GET, STEPS, PLUS, PUT, STEPS
        with_word LIT, 1
        db      GET, VALUE, MASK
        with_word JUMPZ, .even
        with_word LIT, 3
        db      GET, VALUE, TIMES_
        with_word LIT, 1
        db      PLUS, PUT, VALUE
        with_word JUMP, .step
.even:  db      GET, VALUE, HALVE, PUT, VALUE
        with_word JUMP, .step
.ended: with_word LIT, -1
        db      GET, START, PLUS, PUT, START, GET, START
        with_word JUMPZ, .stop
        with_word JUMP, .chain
.stop:  db      STOP

variables: dw   0, 0, 0
