; EXEC: tails, exit codes, inherited handles, EXE files, overlays and resident programs.
%include "dos.inc"
        exec    "EXEC.COM", ""
        expect_error 8, "no memory is free"
        shrink
        exec    "MISSING.COM", ""
        expect_error 2, "no such program"
        call    free_memory
        mov     [free], bx

        ; mov ah, 40h; mov bx, 1; movzx cx, byte [80h]; mov dx, 81h; int 21h; mov ax, 4C2Ah; int 21h
        make_file "TAIL.COM", 0B4h, 40h, 0BBh, 1, 0, 0Fh, 0B6h, 0Eh, 80h, 0, 0BAh, 81h, 0, 0CDh, 21h, 0B8h, 2Ah, 4Ch, 0CDh, 21h
        capture
        mov     si, 1234h
        exec    "TAIL.COM", " one two"
        expect_ok "the child ran"
        expect  si, 1234h, "registers are kept"
        dos     4D00h
        expect  ax, 42, "its exit code"
        dos     4D00h
        expect  ax, 0, "which is given only once"
        end_capture
        expect_text buffer, "it printed its tail on our handle", " one two"
        make_file "RET.COM", 0C3h
        exec    "RET.COM", ""
        expect_ok "a RET ends a COM program"
        call    free_memory
        expect  bx, word [free], "their memory is free again"

        dos_path 3C00h, "RELOC.EXE"
        mov     bx, ax
        dos     4000h, exe, exe_end - exe
        dos     3E00h
        exec    "RELOC.EXE", ""
        dos     4D00h
        expect  ax, 12h, "an EXE is relocated, and gets its stack"

        text    dx, "RELOC.EXE"
        mov     al, 1
        call    dos_exec
        dos     6200h
        add     bx, 10h
        expect  word [exec_block + 14h], bx, "loading alone gives the entry"
        expect  word [exec_block + 0Eh], 7Eh, "and the stack, with AX on it"
        mov     [stack], sp
        sub     bx, 10h
        mov     es, bx
        mov     word [es:0Ah], .ended
        mov     [es:0Ch], cs
        dos     4C00h
.ended: mov     ax, cs
        mov     ds, ax
        mov     es, ax
        mov     ss, ax
        mov     sp, [stack]
        dos     6200h
        expect  bx, cs, "ending it returns to the address in its PSP"

        dos     4800h, 0, 0, 40h
        mov     [buffer], ax
        mov     word [buffer + 2], 5000h
        mov     es, ax
        push    es
        push    cs
        pop     es
        mov     bx, buffer
        dos_path 4B03h, "RELOC.EXE"
        pop     es
        expect  word [es:1], 5001h, "an overlay is relocated by the given factor"
        dos     4900h

        ; mov dx, 20h; mov ax, 3107h; int 21h
        make_file "STAY.COM", 0BAh, 20h, 0, 0B8h, 7, 31h, 0CDh, 21h
        exec    "STAY.COM", ""
        dos     4D00h
        expect  ax, 0307h, "a program stays resident"
        call    free_memory
        mov     ax, [free]
        sub     ax, bx
        expect_range ax, 21h, 60h, "it keeps its block and its environment"

        capture
        exec    "Z:\COMMAND.COM", " /C echo hello"
        end_capture
        expect_text buffer, "the command interpreter", "hello", 13, 10
        done

free_memory:
        dos     4800h, 0, 0, 0FFFFh
        ret

free:   dw      0
stack:  dw      0

; Exits with (its relocated word - PSP) + (SS - CS).
exe:    db      "MZ"
        dw      exe_end - exe, 1, 1, 2, 10h, 10h, 1, 80h, 0, 0, 0, 1Ch, 0
        dw      1, 0
        mov     ax, 1
        mov     bx, ds
        sub     ax, bx
        mov     bx, ss
        add     ax, bx
        mov     bx, cs
        sub     ax, bx
        mov     ah, 4Ch
        int     21h
exe_end:
