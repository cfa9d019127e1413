; Checks for tests of the 32-bit games' rules. A test includes its game's game.inc, then this,
; and defines RunChecks. It exits with 0 if every check held. It loads no picture or sound.
;
;       check eax, 5, "a name"          ; two dwords are equal; keeps all registers

%macro check 3
        pushad
        invoke  Check, %1, %2, %3
        popad
%endmacro

        section .bss
Failures        resd 1

        section .text
proc Check, actual, expected, name
        mov     eax, [ebp+.actual]
        cmp     eax, [ebp+.expected]
        je      .return
        invoke  Print, `%s: expected %d, actual %d\n`, [ebp+.name], [ebp+.expected], eax
        mov     dword [Failures], 1
endproc

proc Main
        call    RunChecks
        mov     eax, [Failures]
endproc
