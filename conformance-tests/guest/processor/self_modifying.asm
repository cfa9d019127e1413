; Code that rewrites itself, often enough to be compiled. As on a Pentium, a write shows at once.

%include "../test.inc"

ROUNDS  equ 20000

immediate:
        xor     ebx, ebx
        mov     ecx, ROUNDS
.again: mov     [.add + 3], ecx
.add:   add     ebx, strict dword 0
        loop    .again
        expect  ebx, ROUNDS * (ROUNDS + 1) / 2, "the next instruction's immediate"

own:    mov     cx, ROUNDS
.again: add     word [.again + 4], strict word 1
        or      word [.again + 4], 1
        and     word [.again + 4], 0FFh
        loop    .again
        expect  word [.again + 4], 0FFh, "an instruction's own immediate"

displacement:
        xor     bx, bx
        mov     cx, ROUNDS
.again: add     bx, [table]
        xor     byte [.again + 2], 2
        loop    .again
        expect  bx, ROUNDS / 2 * 3, "a displacement"

opcode: xor     bx, bx
        mov     cx, ROUNDS
.again: inc     bx
        cmp     cx, 101
        jne     .same
        mov     byte [.again], 4Bh      ; DEC BX
.same:  loop    .again
        expect  bx, ROUNDS - 200, "an opcode, late in a hot loop"

target: xor     bx, bx
        mov     cx, ROUNDS
.again: jmp     short .count
.count: inc     bx
        xor     byte [.again + 1], 1
        loop    .again
        expect  bx, ROUNDS / 2, "a jump's target"

copied: xor     bx, bx
        mov     si, add_one
        call    run_overlay
        mov     si, add_two
        call    run_overlay
        expect  bx, 3 * ROUNDS, "a routine replaced by REP MOVSB"

alias:  mov     ax, cs
        dec     ax
        mov     es, ax
        movq    mm0, [add_one]
        movq    [es:overlay + 16], mm0
        emms
        xor     bx, bx
        call    run_overlay.run
        expect  bx, ROUNDS, "a routine replaced by MOVQ, through another segment"
        done

run_overlay:
        mov     di, overlay
        mov     cx, 8
        rep     movsb
.run:   mov     cx, ROUNDS
.again: call    overlay
        loop    .again
        ret

add_one:
        inc     bx
        ret
add_two:
        lea     bx, [bx + 2]
        ret
overlay: times 8 db 0
        align   4
table:  dw      1, 2
