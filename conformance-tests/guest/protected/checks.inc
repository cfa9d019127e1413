; Named checks for protected mode, where those of test.inc cannot write through CS.
;
;   expect OPERAND, VALUE, NAME       OPERAND is a register, or memory with its size
;   expect_carry 0|1, NAME
;   expect_zero 0|1, NAME
;   expect_that CONDITION, NAME       CONDITION as in a conditional jump: ae, nz, ...
;
; A check keeps every register and flag. It needs a stack, and a selector in data_selector that
; spans the program. Failures are kept until check_report prints them.

CHECK_MAX_FAILURES equ 32

%macro expect_that 2
        push    eax
        set%+1  al
        check_record {%2}
        pop     eax
%endmacro

; Records the outcome in AL.
%macro check_record 1
        pushf
        push    ds
        push    bx
        mov     ds, [cs:data_selector]
        inc     word [check_count]
        test    al, al
        jnz     %%out
        mov     bx, [check_failed]
        cmp     bx, 2 * CHECK_MAX_FAILURES
        je      %%out
        mov     word [check_failures + bx], %%name
        add     word [check_failed], 2
        jmp     %%out
%%name: db      %1, 13, 10, '$'
%%out:  pop     bx
        pop     ds
        popf
%endmacro

%macro expect 3
        pushf
        cmp     %1, %2
        expect_that e, {%3}
        popf
%endmacro

%macro expect_carry 2
  %if %1
        expect_that c, {%2}
  %else
        expect_that nc, {%2}
  %endif
%endmacro

%macro expect_zero 2
  %if %1
        expect_that z, {%2}
  %else
        expect_that nz, {%2}
  %endif
%endmacro

        bits    16

; A far procedure for real mode. Prints the failures, and returns the exit code in AL. A test that
; made no check fails.
check_report:
        push    cs
        pop     ds
        mov     ah, 09h
        xor     bx, bx
.next:  cmp     bx, [check_failed]
        je      .end
        mov     dx, [check_failures + bx]
        int     21h
        add     bx, 2
        jmp     .next
.end:   mov     dx, .failed
        mov     cl, 1
        test    bx, bx
        jnz     .say
        cmp     word [check_count], 0
        je      .say
        mov     dx, .passed
        mov     cl, 0
.say:   int     21h
        mov     al, cl
        retf
.passed: db     "passed", 13, 10, '$'
.failed: db     "failed", 13, 10, '$'

check_count:    dw 0
check_failed:   dw 0
check_failures: times CHECK_MAX_FAILURES dw 0
