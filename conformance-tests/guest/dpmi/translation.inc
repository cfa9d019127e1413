; What Windows' host adds: INT 21h with selectors, the LDT's alias, and HLT.

        mov     ah, 62h
        int     21h
        expect  bx, [psp_selector], "the PSP is a selector"
        mov     ax, 2562h
        mov     edx, 1234h
        int     21h
        mov     bl, 62h
        xor     edx, edx
        dpmi    0204h
        expect  dx, 1234h, "function 25h sets the protected-mode vector"

        mov     ah, 48h
        mov     ebx, 3000h
        int     21h
        expect_carry 0, "function 48h gives a selector"
        mov     fs, ax
        movzx   eax, ax
        lsl     eax, eax
        expect  eax, 2FFFFh, "that spans the block"
        mov     dword [fs:0E000h], 'mark'

        mov     ah, 3Ch
        xor     ecx, ecx
        mov     edx, file_name
        int     21h
        expect_carry 0, "create a file"
        expect  edx, file_name, "the pointer is kept"
        mov     bx, ax
        mov     ah, 40h
        call    transfer
        expect  ax, 0F000h, "a write longer than any transfer buffer"
        mov     dword [fs:0E000h], 0
        mov     ax, 4200h
        xor     cx, cx
        xor     dx, dx
        int     21h
        mov     ah, 3Fh
        call    transfer
        expect  ax, 0F000h, "a read as long"
        expect  dword [fs:0E000h], 'mark', "brings the data back"
        mov     ah, 3Fh
        call    transfer
        expect  ax, 0, "and then the file ends"
        mov     ah, 3Eh
        int     21h

        mov     ah, 1Ah
        mov     edx, found
        int     21h
        mov     ah, 4Eh
        xor     cx, cx
        mov     edx, file_name
        int     21h
        expect  dword [found + 1Ah], 0F000h, "find first fills the client's transfer area"
        mov     ah, 41h
        int     21h
        expect_carry 0, "delete the file"

        push    fs
        pop     es
        mov     ah, 49h
        int     21h
        expect_carry 0, "function 49h frees the block"

        mov     ax, 168Ah
        mov     esi, vendor
        int     2Fh
        expect  al, 0, "the MS-DOS extensions are there"
        mov     [entry], edi
        mov     [entry + WORD_SIZE], es
        mov     ax, 0100h
        call    far [entry]
        mov     es, ax
        mov     bx, ds
        and     bx, ~7
        expect  word [es:bx], 0FFFFh, "they give the LDT"
        sti
        hlt
        done

transfer:
        push    ds
        push    fs
        pop     ds
        xor     edx, edx
        mov     ecx, 0F000h
        int     21h
        pop     ds
        ret

file_name: db   "LONG.TMP", 0
vendor: db      "MS-DOS", 0
entry:  dd      0, 0
found:  times 43 db 0
