; Named checks for guest tests: real-mode .COM programs that run on any DOS.
;
;   %include "../test.inc"            ; first line: sets org 100h; the program starts on the next
;           mov     ax, 2
;           add     ax, ax
;           expect  ax, 4, "2 + 2"
;           expect_carry 0, "2 + 2 does not carry"
;           done                      ; exit code 0 if every check held, otherwise 1
;
;   expect OPERAND, VALUE, NAME
;   expect_bits OPERAND, MASK, VALUE, NAME             OPERAND & MASK = VALUE
;   expect_range OPERAND, LOW, HIGH, NAME              unsigned, both ends included
;   expect_flags MASK, VALUE, NAME                     with the masks FLAG_CF, FLAG_ZF and so on
;   expect_carry 0|1, NAME
;   expect_zero 0|1, NAME
;   expect_bytes SEGMENT, OFFSET, LABEL, LENGTH, NAME  memory equals the bytes at CS:LABEL
;   fail NAME
;   done
;
; An argument is a constant, a register, or memory with its size, as in `word [es:di]`. A check
; keeps every register and flag, and needs no particular DS. It calls no service: failures are kept
; until `done` prints them, so a check can stand in an interrupt handler or in a graphics mode.

        bits    16
        org     100h
        jmp     test_start

FLAG_CF equ 0001h
FLAG_PF equ 0004h
FLAG_AF equ 0010h
FLAG_ZF equ 0040h
FLAG_SF equ 0080h
FLAG_TF equ 0100h
FLAG_IF equ 0200h
FLAG_DF equ 0400h
FLAG_OF equ 0800h

TEST_MAX_FAILURES equ 32

; Each check has one of these after its call, followed by its name.
struc test_case
.actual: resd 1
.mask:   resd 1
.low:    resd 1
.high:   resd 1
.saved:  resd 1                         ; EAX meanwhile; in a kept failure, the name's offset
endstruc

; Sets test_size to SIZE if OPERAND is one of the words that follow.
%macro test_size_if 3-*
  %assign %%size %1
  %defstr %%operand %2
  %rep %0 - 2
    %defstr %%word %3
    %ifidni %%operand, %%word
      %assign test_size %%size
    %endif
    %rotate 1
  %endrep
%endmacro

; Sets test_size to the bytes in OPERAND, or to 0 for a constant.
%macro test_measure 1
  %assign test_size 0
  test_size_if 1, %1, al, ah, bl, bh, cl, ch, dl, dh
  test_size_if 2, %1, ax, bx, cx, dx, si, di, bp, sp, cs, ds, es, fs, gs, ss
  test_size_if 4, %1, eax, ebx, ecx, edx, esi, edi, ebp, esp
  %defstr %%text %1
  %substr %%head %%text 1, 5
  %ifidni %%head, 'byte '
    %assign test_size 1
  %elifidni %%head, 'word '
    %assign test_size 2
  %elifidni %%head, 'dword'
    %assign test_size 4
  %endif
%endmacro

; Copies OPERAND into FIELD of CASE, unless it is a constant.
%macro test_store 3
  test_measure %3
  %if test_size
        mov     [cs:%1 + test_case.saved], eax
    %if test_size == 1
        mov     al, %3
        mov     [cs:%1 + test_case.%2], al
    %elif test_size == 2
        mov     ax, %3
        mov     [cs:%1 + test_case.%2], ax
    %else
        mov     eax, %3
        mov     [cs:%1 + test_case.%2], eax
    %endif
        mov     eax, [cs:%1 + test_case.saved]
  %endif
%endmacro

; A field's first value. A constant is cut to WIDTH bytes, so that -1 matches FFFFh in a word.
%macro test_field 2
  test_measure %1
  %if test_size
        dd      0
  %elif %2 == 1
        db      %1, 0, 0, 0
  %elif %2 == 2
        dw      %1, 0
  %else
        dd      %1
  %endif
%endmacro

; OPERAND, MASK, LOW, HIGH, NAME
%macro test_check 5
        test_store %%case, actual, %1
  %assign %%width test_size
        test_store %%case, mask, %2
        test_store %%case, low, %3
        test_store %%case, high, %4
        call    test_judge
%%case: test_field %1, %%width
        test_field %2, %%width
        test_field %3, %%width
        test_field %4, %%width
        dd      0
        db      %5, 0
%endmacro

%macro expect 3
        test_check %1, -1, %2, %2, %3
%endmacro

%macro expect_bits 4
        test_check %1, %2, %3, %3, %4
%endmacro

%macro expect_range 4
        test_check %1, -1, %2, %3, %4
%endmacro

%macro expect_flags 3
        push    ax
        pushf
        pop     ax
        expect_bits ax, %1, %2, %3
        pop     ax
%endmacro

%macro expect_carry 2
        expect_flags FLAG_CF, (%1) * FLAG_CF, %2
%endmacro

%macro expect_zero 2
        expect_flags FLAG_ZF, (%1) * FLAG_ZF, %2
%endmacro

; A failure shows the first byte that differs, with its index in the upper digits.
%macro expect_bytes 5
        pushf
        pushad
        push    es
        push    %1
        push    %2
        push    %3
        push    %4
        pop     cx
        pop     si
        pop     di
        pop     es
        call    test_compare
        expect  eax, edx, %5
        pop     es
        popad
        popf
%endmacro

%macro fail 1
        expect  0, 1, %1
%endmacro

%macro done 0
        jmp     test_finish
%endmacro

; Compares CX bytes at ES:DI and CS:SI. Returns the actual byte in EAX and the expected one in EDX,
; at the first difference or at the end, with the index from bit 8 up.
test_compare:
        xor     ebx, ebx
.next:  mov     eax, ebx
        shl     eax, 8
        mov     edx, eax
        cmp     bx, cx
        je      .out
        mov     al, [es:di + bx]
        mov     dl, [cs:si + bx]
        inc     bx
        cmp     al, dl
        je      .next
.out:   ret

; Judges the case at the return address, and returns past its name.
test_judge:
        pushf
        cli
        cld
        pushad
        push    ds
        push    es
        push    cs
        pop     ds
        push    cs
        pop     es
        mov     bp, sp
        mov     bx, [bp + 38]
        lea     si, [bx + test_case_size]
        inc     dword [test_checks]
        mov     eax, [bx + test_case.actual]
        and     eax, [bx + test_case.mask]
        cmp     eax, [bx + test_case.low]
        jb      .failed
        cmp     eax, [bx + test_case.high]
        jbe     .skip
.failed:
        mov     edx, [test_failed]
        inc     dword [test_failed]
        cmp     edx, TEST_MAX_FAILURES
        jae     .skip
        imul    di, dx, test_case_size
        add     di, test_failures
        mov     [di + test_case.actual], eax
        mov     eax, [bx + test_case.low]
        mov     [di + test_case.low], eax
        mov     eax, [bx + test_case.high]
        mov     [di + test_case.high], eax
        mov     [di + test_case.saved], si
.skip:  lodsb
        test    al, al
        jnz     .skip
        mov     [bp + 38], si
        pop     es
        pop     ds
        popad
        popf
        ret

; Prints the failures and ends. A test that made no check fails.
test_finish:
        sti
        cld
        push    cs
        pop     ds
        mov     bx, test_failures
        xor     edi, edi
.next:  cmp     edi, [test_failed]
        je      .end
        cmp     di, TEST_MAX_FAILURES
        je      .end
        call    test_print_failure
        add     bx, test_case_size
        inc     di
        jmp     .next
.end:   mov     si, .empty
        cmp     dword [test_checks], 0
        je      .bad
        mov     si, .failed
        test    di, di
        jnz     .bad
        mov     si, .passed
        call    test_print
        mov     ax, 4C00h
        int     21h
.bad:   call    test_print
        mov     ax, 4C01h
        int     21h
.passed: db     "passed", 13, 10, 0
.failed: db     "failed", 13, 10, 0
.empty: db      "failed: no check was made", 13, 10, 0

; Prints the kept failure at BX.
test_print_failure:
        mov     si, [bx + test_case.saved]
        call    test_print
        mov     si, .expected
        mov     eax, [bx + test_case.low]
        call    test_print_hex
        mov     eax, [bx + test_case.high]
        cmp     eax, [bx + test_case.low]
        je      .rest
        mov     si, .to
        call    test_print_hex
.rest:  mov     si, .actual
        mov     eax, [bx + test_case.actual]
        call    test_print_hex
        mov     si, .newline
        jmp     test_print
.expected: db   ": expected ", 0
.to:    db      " to ", 0
.actual: db     ", actual ", 0
.newline: db    13, 10, 0

; Prints the text at SI, then EAX in as many pairs of hex digits as it needs.
test_print_hex:
        call    test_print
        mov     cx, 8
.trim:  test    eax, 0FF000000h
        jnz     .digit
        shl     eax, 8
        sub     cx, 2
        cmp     cx, 2
        ja      .trim
.digit: rol     eax, 4
        mov     si, ax
        and     si, 0Fh
        mov     dl, [.digits + si]
        call    test_put
        loop    .digit
        mov     dl, 'h'
        jmp     test_put
.digits: db     "0123456789ABCDEF"

; Prints the zero-ended text at SI.
test_print:
        mov     dl, [si]
        inc     si
        test    dl, dl
        jz      .out
        call    test_put
        jmp     test_print
.out:   ret

test_put:
        push    eax
        mov     ah, 02h
        int     21h
        pop     eax
        ret

test_checks:   dd 0
test_failed:   dd 0
test_failures: times TEST_MAX_FAILURES * test_case_size db 0

test_start:
