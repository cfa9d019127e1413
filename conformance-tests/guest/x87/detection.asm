; What programs do to find a coprocessor and tell a 387 from a 287, and flags that masked faults set.

%include "../test.inc"

        fninit
        fnstsw  [status]
        expect  word [status], 0, "FNINIT clears the status word"
        fnstcw  [status]
        expect  word [status], 037Fh, "FNINIT sets the control word"
        int     11h
        expect_bits ax, 2, 2, "the equipment word has a coprocessor"

        fld1
        fldz
        fdivp   st1, st0
        fnstsw  ax
        expect_bits ax, 3Fh, 04h, "1 / 0 flags a masked zero divide"
        fld     st0
        fchs
        fcompp
        fstsw   ax
        sahf
        expect_flags FLAG_ZF | FLAG_PF | FLAG_CF, FLAG_CF, "minus infinity is below plus infinity"

        fnclex
        fld1
        fchs
        fsqrt
        fnstsw  ax
        expect_bits ax, 3Fh, 01h, "the root of -1 flags a masked invalid operation"
        fstp    dword [single]
        expect  dword [single], 0FFC00000h, "and gives the indefinite"

        db      0DBh, 0E0h, 0DBh, 0E1h, 0DBh, 0E4h
        fnstcw  [status]
        expect  word [status], 037Fh, "FNENI, FNDISI and FNSETPM do nothing"
        done

status: dw      5A5Ah
single: dd      0
