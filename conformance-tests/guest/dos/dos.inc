; Shorthand for the tests of DOS. DS and ES are the test's own segment unless it changes them.

%include "../test.inc"

; Calls INT 21h with AX = FUNCTION and, if they are given, DX, CX and BX.
%macro dos 1-4
  %if %0 > 3
        mov     bx, %4
  %endif
  %if %0 > 2
        mov     cx, %3
  %endif
  %if %0 > 1
        mov     dx, %2
  %endif
        mov     ax, %1
        int     21h
%endmacro

; Points a register at a zero-ended text.
%macro text 2+
        jmp     %%past
%%text: db      %2, 0
%%past: mov     %1, %%text
%endmacro

; Calls INT 21h with AX = FUNCTION, DX pointing to a path and, if it is given, CX.
%macro dos_path 2-3 0
        text    dx, %2
        mov     cx, %3
        mov     ax, %1
        int     21h
%endmacro

%macro expect_ok 1
        expect_carry 0, %1
%endmacro

%macro expect_error 2
        expect_carry 1, %2
        expect  ax, %1, %2
%endmacro

; OFFSET, NAME, BYTES...: the memory at DS:OFFSET holds the bytes.
%macro expect_text 3+
        jmp     %%past
%%text: db      %3
%%past: expect_bytes ds, %1, %%text, %%past - %%text, %2
%endmacro

; NAME, BYTES...: makes a file.
%macro make_file 2+
        jmp     %%past
%%data: db      %2
%%past: dos_path 3C00h, %1
        mov     bx, ax
        dos     4000h, %%data, %%past - %%data
        dos     3E00h
%endmacro

; Reads a file into `buffer`, and gives its length in AX.
%macro load_file 1
        dos_path 3D00h, %1
        mov     bx, ax
        dos     3F00h, buffer, BUFFER_SIZE
        push    ax
        dos     3E00h
        pop     ax
%endmacro

; Sends standard output to a new file, until end_capture puts it in `buffer` and its length in AX.
%macro capture 0
        mov     bx, 1
        dos     4500h
        push    ax
        dos_path 3C00h, "CAPTURE.TMP"
        mov     bx, ax
        dos     4600h, 0, 1
        dos     3E00h
%endmacro

%macro end_capture 0
        pop     bx
        dos     4600h, 0, 1
        dos     3E00h
        load_file "CAPTURE.TMP"
%endmacro

; Puts characters in the BIOS's key buffer.
%macro press 1-*
  %rep %0
        mov     ah, 05h
        mov     cx, %1
        int     16h
    %rotate 1
  %endrep
%endmacro

; Gives back all memory past the test's own 64 KB.
%macro shrink 0
        mov     bx, 1000h
        dos     4A00h
%endmacro

; PROGRAM, TAIL: runs a program.
%macro exec 2
        jmp     %%past
%%tail: db      %%end - %%tail - 1, %2
%%end:  db      13
%%past: mov     word [exec_block + 2], %%tail
        text    dx, %1
        mov     al, 0
        call    dos_exec
%endmacro

BUFFER_SIZE equ 1024

        jmp     dos_start

; Calls EXEC with mode AL and the name at DX.
dos_exec:
        mov     [exec_block + 4], cs
        mov     [exec_block + 8], cs
        mov     [exec_block + 12], cs
        mov     bx, exec_block
        push    cs
        pop     es
        mov     ah, 4Bh
        int     21h
        ret

exec_block:
        dw      0, 80h, 0, 5Ch, 0, 6Ch, 0, 0, 0, 0, 0
buffer: times BUFFER_SIZE db 0

dos_start:
