; Functions 0000h to 000Dh, 0100h to 0102h and 0400h, and the state on entry.

        mov     bx, [psp_selector]
        succeeds 0006h, "base of the PSP"
        shrd    dx, cx, 4
        expect  dx, [real_segment], "ES was the PSP on entry"
        mov     fs, [psp_selector]
        verr    [fs:2Ch]
        expect_zero 1, "PSP:2Ch is a selector"
        dpmi    0400h
        expect  ax, 005Ah, "version 0.90"
        expect  dx, 0870h, "the interrupt controllers' vectors"
        mov     ax, 1686h
        int     2Fh
        expect  ax, 0, "INT 2Fh says protected mode"
        fails   0FFFFh, "an unknown function"

        xor     cx, cx
        fails   0000h, "no descriptors"
        mov     cx, 0FFFFh
        fails   0000h, "too many descriptors"
        dpmi    0003h
        mov     bp, ax
        mov     cx, 2
        succeeds 0000h, "two descriptors"
        mov     bx, ax
        lar     ax, bx
        and     ah, 0FEh
        expect  ah, 0F2h, "a new descriptor is present, writable data"
        add     bx, bp
        succeeds 0001h, "the second is one increment on"
        fails   0001h, "and cannot be freed twice"
        fails   0006h, "or read"
        sub     bx, bp

        mov     cx, 1234h
        mov     dx, 5678h
        succeeds 0007h, "set base"
        xor     cx, cx
        dpmi    0006h
        expect  cx, 1234h, "get base"
        mov     cx, 0Fh
        mov     dx, 0FFF0h
        succeeds 0008h, "a limit below 1 MB"
        movzx   ebx, bx
        lsl     eax, ebx
        expect  eax, 0FFFF0h, "is exact"
        mov     cx, 20h
        fails   0008h, "a larger limit that is not whole pages"
        mov     dx, 0FFFh
        succeeds 0008h, "a limit in pages"
        lsl     eax, ebx
        expect  eax, 200FFFh, "is exact too"
        mov     cx, 0C0FAh
        succeeds 0009h, "set rights"
        mov     cx, 0092h
        fails   0009h, "rights for ring 0"
        mov     cx, 00ECh
        fails   0009h, "rights of a gate"
        mov     edi, descriptor
        succeeds 000Bh, "get descriptor"
        expect  dword [descriptor], 56780200h, "its low half"
        and     byte [descriptor + 5], ~1
        expect  dword [descriptor + 4], 12C0FA34h, "its high half"

        mov     dword [descriptor], 040000FFh
        mov     dword [descriptor + 4], 0000F200h
        succeeds 000Ch, "set descriptor"
        mov     fs, bx
        expect  word [fs:13h], 640, "it reaches the BIOS data area"
        xor     cx, cx
        mov     dx, 413h
        dpmi    0007h
        expect  word [fs:0], 640, "a new base shows in a register that holds the selector"
        mov     byte [descriptor + 5], 92h
        fails   000Ch, "a descriptor for ring 0"
        dpmi    0001h
        mov     ax, fs
        expect  ax, 0, "a freed selector leaves its register"

        mov     bx, cs
        succeeds 000Ah, "alias"
        mov     fs, ax
        mov     byte [fs:descriptor], 5Ah
        expect  byte [descriptor], 5Ah, "the alias of code is writable"
        mov     bx, 0B800h
        succeeds 0002h, "segment to descriptor"
        mov     si, ax
        dpmi    0002h
        expect  ax, si, "the same segment gives the same selector"
        mov     bx, 7Fh
        succeeds 000Dh, "a specific descriptor"
        fails   000Dh, "only once"

        push    ds
        mov     ax, 40h
        mov     ds, ax
        mov     cx, [13h]
        pop     ds
        expect  cx, 640, "selector 40h is the BIOS data area"
        expect  byte [descriptor], 5Ah, "and POP DS restores DS"

        mov     bx, 0FFFFh
        fails   0100h, "too much DOS memory"
        expect  ax, 8, "is DOS's error 8"
        cmp     bx, 0A000h
        expect_that b, "with the largest block"
        mov     bx, 1800h
        succeeds 0100h, "96 KB of DOS memory"
        mov     si, dx
        mov     di, ax
        movzx   ebx, dx
        lsl     eax, ebx
        expect  eax, 17FFFh, "its first selector spans it"
%if CLIENT_BITS == 16
        add     bx, bp
        lsl     eax, ebx
        expect  eax, 7FFFh, "its second has what is past 64 KB"
        add     di, 1000h
%endif
        dpmi    0006h
        shrd    dx, cx, 4
        expect  dx, di, "its base is its segment"
        mov     dx, si
        mov     bx, 10h
        succeeds 0102h, "shrink it"
        lsl     ax, si
        expect  ax, 0FFh, "the limit follows"
        mov     bx, 0F000h
        fails   0102h, "grow it too far"
        succeeds 0101h, "free it"
        fails   0101h, "only once"
        done

descriptor: dq  0
