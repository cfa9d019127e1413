; Unmasked exceptions: what each leaves behind, and delivery by IRQ 13 and by INT 10h.

%include "../test.inc"

%macro unmask 1
        fninit
        mov     word [control], 037Fh & ~(%1)
        fldcw   [control]
%endmacro

; STATUS, NAME. It clears the exception.
%macro expect_status 2
        fnstsw  ax
        fnclex
        expect_bits ax, 0BAFFh, %1, %2
%endmacro

        unmask  04h
        fld1
        fldz
        fdivp   st1, st0
        expect_status 0B084h, "zero divide sets ES and B, and does not pop"
        faddp   st1, st0
        fistp   word [result]
        expect  word [result], 1, "zero divide leaves its operands"

        unmask  01h
        fld     dword [large]
        fistp   word [result]
        expect_status 0B881h, "an invalid FISTP does not pop"
        expect  word [result], 1, "and does not store"

        unmask  01h
        times 8 fld1
        fldz
        expect_status 82C1h, "stack overflow does not push"

        unmask  08h
        fld     tword [huge]
        fstp    dword [result]
        expect_status 0B888h, "overflow in a store does not pop"
        expect  dword [result], 1, "and does not store"
        fmul    st0, st0
        expect_status 0B888h, "overflow in a register"
        fstp    tword [result]
        expect  word [result + 8], 3FFFh + 20000 - 24576, "takes 24576 from the exponent"

        unmask  10h
        fld     tword [tiny]
        fmul    st0, st0
        expect_status 0B890h, "an exact underflow counts when unmasked"
        fstp    tword [result]
        expect  word [result + 8], 3FFFh - 20000 + 24576, "and adds 24576 to the exponent"

        unmask  02h
        fld1
        fadd    dword [denormal]
        expect_status 0B882h, "a denormal operand stops the operation"

        unmask  20h
        fld1
        fidiv   word [three]
        expect_status 0BAA0h, "an inexact result, rounded up"
        fstp    tword [result]
        expect  dword [result], 0AAAAAAABh, "is still delivered"

        fninit
        fldz
        fdiv    st0, st0
        mov     word [control], 037Eh
        fldcw   [control]
        expect_status 0B881h, "unmasking a flagged exception makes it pending"

        push    0
        pop     es
        mov     ax, cs
        shl     eax, 16
        mov     ax, irq13
        xchg    eax, [es:75h * 4]
        push    eax
        in      al, 0A1h
        and     al, ~20h
        out     0A1h, al
        call    divide_by_zero
        pop     dword [es:75h * 4]
        expect  byte [calls], 1, "IRQ 13 comes once"
        expect_bits word [seen], 84h, 84h, "its handler sees the exception"

        mov     eax, cr0
        or      al, 20h                 ; NE
        mov     cr0, eax
        mov     ax, cs
        shl     eax, 16
        mov     ax, math_fault
        xchg    eax, [es:10h * 4]
        push    eax
        call    divide_by_zero
        pop     dword [es:10h * 4]
        mov     eax, cr0
        and     al, ~20h
        mov     cr0, eax
        expect  byte [calls], 2, "with NE set it is INT 10h"
        expect  word [seen], divide_by_zero.wait, "at the next waiting instruction"
        fninit
        done

divide_by_zero:
        unmask  04h
        fld1
        fdiv    dword [zero]
        nop
.wait:  fwait
        fld1
        ret

irq13:  push    ax
        inc     byte [cs:calls]
        fnstsw  [cs:seen]
        xor     al, al
        out     0F0h, al
        fnclex
        mov     al, 20h
        out     0A0h, al
        out     20h, al
        pop     ax
        iret

math_fault:
        inc     byte [cs:calls]
        pop     word [cs:seen]
        push    word [cs:seen]
        fnclex
        iret

zero:   dd      0.0
large:  dd      1e6
denormal: dd    1
three:  dw      3
huge:   dw      0, 0, 0, 8000h, 3FFFh + 10000
tiny:   dw      0, 0, 0, 8000h, 3FFFh - 10000
control: dw     0
result: times 10 db 0
seen:   dw      0
calls:  db      0
