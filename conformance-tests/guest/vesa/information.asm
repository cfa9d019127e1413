; What VBE says about the card and its modes.
%include "../test.inc"
%include "../vga/video.inc"

        mov     di, card
        video   4F00h
        expect  ax, 004Fh, "function 00h"
        expect  dword [card], 'VESA', "the signature"
        expect  word [card + 4], 0200h, "the version"

        mov     di, info
        lfs     si, [card + 0Eh]
next:   mov     cx, [fs:si]
        add     si, 2
        cmp     cx, 0FFFFh
        je      listed
        video   4F01h
        expect  ax, 004Fh, "every listed mode is described"
        mov     al, [info]
        and     al, 11h
        cmp     al, 11h                 ; supported graphics
        jne     next
        movzx   eax, word [info + 10h]
        movzx   ebx, word [info + 14h]
        imul    eax, ebx
        movzx   ebx, byte [info + 18h]
        imul    eax, ebx
        movzx   ebx, byte [info + 1Dh]
        inc     bx
        imul    eax, ebx
        movzx   ebx, word [card + 12h]
        shl     ebx, 16
        expect_range eax, 1, ebx, "all planes of all pages fit in memory"
        jmp     next

listed: video   4F01h, 0, 111h
        expect_bits byte [info], 99h, 99h, "a colour graphics mode with a linear buffer"
        expect  dword [info + 4], 00400040h, "64K banks"
        expect  word [info + 8], 0A000h, "the window"
        expect  word [info + 10h], 1280, "the pitch"
        expect  dword [info + 12h], 480 << 16 | 640, "the size"
        expect  byte [info + 19h], 16, "the depth"
        expect_bytes cs, info + 1Fh, fields, 6, "5:6:5"
        video   4F01h, 0, 1FEh
        expect  ax, 014Fh, "no such mode"
        done

fields: db      5, 11, 6, 5, 5, 0
card:   db      "VBE2"
        times 508 db 0
info:   times 256 db 0
