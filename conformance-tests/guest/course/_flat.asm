; A linked COFF program with no stub. Its exit code is 42 if it was started as DJGPP's stub starts
; one, and otherwise the number of the first thing that was wrong.
        bits    32
        org     1000h

TEXT    equ     20h
BSS     equ     80h

%macro section_header 5
        db      %1
        times 8 - %strlen(%1) db 0
        dd      %2, %2, %3, %4, 0, 0, 0, %5
%endmacro

%macro require 2
        inc     ebx
        cmp     %1, %2
        jne     finish
%endmacro

        dw      14Ch, 2, 0, 0, 0, 0, 0, 0, 28, 10Fh
        dd      10Bh, text_end - text, 0, 0, start, text, 0
        section_header ".text", text, text_end - text, text - $$, TEXT
        section_header ".bss", 2000h, 20000h, 0, BSS

text:   ud2
start:  xor     ebx, ebx
        require dword [fs:0], 'go32'
        require dword [fs:1Ch], 30000h
        mov     eax, ds
        lsl     eax, eax
        require eax, 2FFFFh
        require word [text], 0B0Fh
        require dword [21FFCh], 0
        mov     es, [fs:26h]
        require word [es:0], 20CDh
        mov     es, [es:2Ch]
        movzx   eax, word [fs:2Ah]
        require dword [es:eax - 5], 'FLAT'
        mov     bl, 42
finish: mov     al, bl
        mov     ah, 4Ch
        int     21h
text_end:
