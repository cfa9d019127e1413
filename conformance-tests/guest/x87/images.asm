; The real-mode images of FNSTENV, FLDENV, FNSAVE and FRSTOR, and what MMX does to them.

%include "../test.inc"

        fninit
        fldcw   [unmasked]
        fldz
        fld     dword [infinity]
load:   fld     dword [one]
        fldcw   [unmasked]
        fnstenv [image]
        expect  word [image], 0372h, "control word"
        expect  word [image + 2], 2800h, "status word"
        expect  word [image + 4], 63FFh, "tags: zero, special, valid"
        mov     ax, cs
        movzx   ebx, ax
        shl     ebx, 4
        lea     ecx, [ebx + load]
        expect  word [image + 6], cx, "instruction pointer, which FLDCW leaves"
        shr     ecx, 16
        shl     ecx, 12
        or      cx, 0106h
        expect  word [image + 8], cx, "top of the instruction pointer, and opcode"
        lea     edx, [ebx + one]
        expect  word [image + 10], dx, "data pointer"
        expect  word [image + 14], 0AAAAh, "the 16-bit environment is 14 bytes"
        fnstcw  [word_]
        expect  word [word_], 037Fh, "FNSTENV masks all exceptions"

        o32 fnstenv [image]
        expect  word [image + 4], 2800h, "32-bit status word"
        expect  word [image + 8], 63FFh, "32-bit tags"
        expect  dword [image + 16], ecx, "32-bit top of the instruction pointer, and opcode"
        expect  word [image + 20], dx, "32-bit data pointer"
        expect  word [image + 28], 0AAAAh, "the 32-bit environment is 28 bytes"

        mov     word [image + 8], 0F3FFh
        mov     word [image + 4], 6800h
        o32 fldenv [image]
        fnstenv [image]
        expect  word [image + 2], 6800h, "FLDENV loads the status word"
        expect  word [image + 4], 0F3FFh, "FLDENV empties registers"
        mov     word [image + 4], 03FFh
        fldenv  [image]
        fnstenv [image]
        expect  word [image + 4], 63FFh, "tags come from the contents, which stayed"
        expect  word [image + 8], cx, "FLDENV keeps the pointers"

        fldpi
        fnsave  [image]
        expect_bytes ds, image + 14, saved, 40, "FNSAVE stores from ST(0) up"
        expect  word [image + 94], 0AAAAh, "the 16-bit state is 94 bytes"
        fnstenv [other]
        expect  word [other + 2], 0, "FNSAVE clears the status word"
        expect  word [other + 4], 0FFFFh, "FNSAVE empties the stack"
        fldz
        frstor  [image]
        o32 fnsave [image]
        expect_bytes ds, image + 28, saved, 40, "FRSTOR restores the registers"
        expect  word [image + 108], 0AAAAh, "the 32-bit state is 108 bytes"

        fld1
        movq    mm2, [saved]
        fnsave  [image]
        expect_bits word [image + 2], 3800h, 0, "MMX sets TOP to 0"
        expect_bits word [image + 4], 0C030h, 0020h, "a written MMX register is special"
        expect  word [image + 14 + 28], 0FFFFh, "and has an exponent of all ones"
        pxor    mm2, mm2
        frstor  [image]
        movd    eax, mm2
        expect  eax, 2168C235h, "FRSTOR restores MMX registers"
        emms
        fnstenv [other]
        expect  word [other + 4], 0FFFFh, "EMMS empties the stack"
        done

unmasked: dw    0372h
one:    dd      1.0
infinity: dd    7F800000h
saved:  dw      0C235h, 2168h, 0DAA2h, 0C90Fh, 4000h
        dt      1.0, __?Infinity?__, 0.0
word_:  dw      0
other:  times 14 db 0
image:  times 110 db 0AAh
