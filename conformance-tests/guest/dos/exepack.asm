; EXEPACK's unpacker forms addresses below zero when it is loaded in the first 64 KB. It works if
; they wrap at 1 MB, or if it is loaded higher.
%include "dos.inc"
        mov     sp, stack_top
        mov     bx, (stack_top - $$ + 10Fh) / 16
        dos     4A00h
        dos_path 3C00h, "PACKED.EXE"
        mov     bx, ax
        dos     4000h, exe, exe_end - exe
        dos     3E00h

        exec    "PACKED.EXE", ""
        dos     4D00h
        expect  ax, 5Ah, "it runs as the machine starts"

        mov     ax, 2401h
        int     15h
        exec    "PACKED.EXE", ""
        dos     4D00h
        expect  ax, 5Ah, "it runs with A20 on"
        done

; Reads its own first byte by way of the segment FFFh paragraphs lower, and exits with it.
exe:    db      "MZ"
        dw      exe_end - exe, 1, 0, 2, 10h, 10h, 0, 200h, 0, 10h, 0, 1Ch, 0, 0, 0
        times 14 db 5Ah
        db      "RB"
        mov     ax, cs
        sub     ax, 0FFFh
        mov     ds, ax
        mov     al, [0FFF0h]
        mov     ah, 4Ch
        int     21h
exe_end:
        times 200h db 0
stack_top:
