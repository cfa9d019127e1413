; What a COM program finds when it starts: its PSP, its environment and DOS's own structures.
%include "dos.inc"
        expect  ax, 0, "AX: both FCBs have valid drives"
        expect  cx, 00FFh, "CX"
        expect  si, 0100h, "SI"
        expect  sp, 0FFFEh, "SP"
        expect  dx, cs, "DX is the PSP"
        expect  word [0FFFEh], 0, "a RET goes to offset 0"
        expect_flags FLAG_IF | FLAG_DF, FLAG_IF, "interrupts on, direction up"
        expect  word [0], 20CDh, "INT 20h starts the PSP"
        expect_range word [2], 9F00h, 0A000h, "the top of memory"
        expect_text 50h, "the PSP's far entry to DOS", 0CDh, 21h, 0CBh
        expect  word [32h], 20, "twenty handles"
        expect_text 80h, "an empty tail", 0, 13
        dos     6200h
        expect  bx, cs, "AH=62h gives the PSP"
        dos     2F00h
        expect  bx, 80h, "the first DTA"

        mov     ax, cs
        dec     ax
        mov     es, ax
        expect  word [es:1], cs, "the program owns its block"
        expect  dword [es:8], "STAR", "the block has the program's name"

        mov     es, [2Ch]
        xor     di, di
.scan:  inc     di
        cmp     word [es:di - 1], 0
        jne     .scan
        expect  word [es:di + 1], 1, "one string follows the variables"
        expect  word [es:di + 4], ":\", "it is the program's full path"

        dos     3400h
        expect  byte [es:bx], 0, "InDOS is clear between calls"

        dos     5200h
        expect  dword [es:bx + 2Ch], "NUL ", "the device chain starts in the list of lists"
        push    es
        les     di, [es:bx + 0Ch]
        expect  dword [es:di + 0Ah], "CON ", "the console's header"
        pop     es
        mov     ax, [es:bx - 2]
        xor     cx, cx
.block: mov     es, ax
        mov     dx, cs
        dec     dx
        cmp     ax, dx
        jne     .other
        inc     cx
.other: add     ax, [es:3]
        inc     ax
        cmp     byte [es:0], 'M'
        je      .block
        expect  byte [es:0], 'Z', "the chain of blocks ends properly"
        expect  cx, 1, "the program's block is in the chain"

        dos     3000h
        expect_range al, 5, 7, "the version"
        done
