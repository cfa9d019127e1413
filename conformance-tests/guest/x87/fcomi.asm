; The Pentium Pro's FCOMI and FCMOV families.

%include "../test.inc"

STATUS_FLAGS equ FLAG_OF | FLAG_SF | FLAG_ZF | FLAG_AF | FLAG_PF | FLAG_CF

; INSTRUCTION, ST0, ST1, FLAGS, INVALID, NAME
%macro compare 6
        fninit
        fld     dword [%3]
        fld     dword [%2]
        mov     al, 7Fh
        inc     al                      ; sets OF, SF and AF
        %1      st0, st1
        expect_flags STATUS_FLAGS, %4, %6
        fnstsw  ax
        expect_bits ax, 4501h, %5, %6
%endmacro

; INSTRUCTION, FLAGS, 1 if it moves, NAME
%macro move 4
        fninit
        fld1
        fldz
        mov     ah, %2
        sahf
        %1      st0, st1
        fistp   word [result]
        expect  word [result], %3, %4
%endmacro

        compare fcomi, two, one, 0, 0, "FCOMI above"
        compare fcomi, one, two, FLAG_CF, 0, "FCOMI below"
        compare fcomi, zero, minus_zero, FLAG_ZF, 0, "FCOMI equal"
        compare fcomi, nan, one, FLAG_ZF | FLAG_PF | FLAG_CF, 1, "FCOMI unordered"
        compare fucomi, one, nan, FLAG_ZF | FLAG_PF | FLAG_CF, 0, "FUCOMI unordered"
        expect_bits ax, 3800h, 3000h, "FUCOMI does not pop"
        compare fcomip, one, two, FLAG_CF, 0, "FCOMIP below"
        expect_bits ax, 3800h, 3800h, "FCOMIP pops"
        compare fucomip, two, one, 0, 0, "FUCOMIP above"
        expect_bits ax, 3800h, 3800h, "FUCOMIP pops"

        move    fcmovb, FLAG_CF, 1, "FCMOVB, below"
        move    fcmovb, FLAG_ZF | FLAG_PF, 0, "FCMOVB, not below"
        move    fcmovnb, FLAG_CF, 0, "FCMOVNB, below"
        move    fcmovnb, FLAG_ZF, 1, "FCMOVNB, not below"
        move    fcmove, FLAG_ZF, 1, "FCMOVE, equal"
        move    fcmove, FLAG_CF, 0, "FCMOVE, not equal"
        move    fcmovne, FLAG_ZF, 0, "FCMOVNE, equal"
        move    fcmovne, FLAG_CF, 1, "FCMOVNE, not equal"
        move    fcmovbe, FLAG_CF, 1, "FCMOVBE, below"
        move    fcmovbe, FLAG_ZF, 1, "FCMOVBE, equal"
        move    fcmovbe, FLAG_PF, 0, "FCMOVBE, above"
        move    fcmovnbe, FLAG_ZF, 0, "FCMOVNBE, equal"
        move    fcmovnbe, FLAG_PF, 1, "FCMOVNBE, above"
        move    fcmovu, FLAG_PF, 1, "FCMOVU, unordered"
        move    fcmovu, FLAG_CF, 0, "FCMOVU, ordered"
        move    fcmovnu, FLAG_PF, 0, "FCMOVNU, unordered"
        move    fcmovnu, FLAG_CF, 1, "FCMOVNU, ordered"

        fninit
        fld1
        clc
        fcmovb  st0, st1
        fnstsw  ax
        expect_bits ax, 0241h, 0041h, "FCMOV from an empty register underflows even if false"
        done

zero:   dd      0.0
minus_zero: dd  -0.0
one:    dd      1.0
two:    dd      2.0
nan:    dd      7FC00000h
result: dw      0
