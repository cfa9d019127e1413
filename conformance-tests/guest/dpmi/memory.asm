; Functions 0500h to 0801h, 0B00h and 0E00h, with those of DPMI 1.0 that need no paging.
%include "client.inc"

%macro keep_block 1
        mov     [%1], cx
        mov     [%1 + 2], bx
        mov     [%1 + 4], di
        mov     [%1 + 6], si
%endmacro

%macro handle_of 1
        mov     di, [%1 + 4]
        mov     si, [%1 + 6]
%endmacro

        mov     cx, 1
        dpmi    0000h
        mov     bx, ax
        mov     cx, 0FFFFh
        mov     dx, cx
        dpmi    0008h
        mov     fs, bx

        mov     edi, info
        succeeds 0500h, "memory information"
        mov     eax, [info + 0Ch]
        cmp     eax, [info + 1Ch]
        expect_that ae, "the linear space is at least its free part"
        cmp     dword [info], 8 << 20
        expect_that ae, "the largest block"

        xor     bx, bx
        xor     cx, cx
        fails   0501h, "an empty block"
        mov     bx, 0F000h
        fails   0501h, "a block larger than memory"
        mov     bx, 1
        succeeds 0501h, "a block"
        keep_block first
        mov     ebp, [first]
        mov     dword [fs:ebp + 0FFFCh], 'kept'
        mov     bx, 1
        xor     cx, cx
        dpmi    0501h
        keep_block second

        handle_of first
        mov     bx, 10h
        xor     cx, cx
        succeeds 0503h, "resize"
        keep_block first
        mov     ebp, [first]
        expect  dword [fs:ebp + 0FFFCh], 'kept', "keeps the contents"
        mov     dword [fs:ebp + 0FFFFCh], -1
        succeeds 0600h, "lock"
        succeeds 0601h, "unlock"
        succeeds 0702h, "mark for paging"
        succeeds 0703h, "discard"
        succeeds 0602h, "make real-mode memory pageable"
        succeeds 0603h, "lock it again"
        handle_of first
        succeeds 050Ah, "size and base"
        expect  si, 10h, "the size"
        handle_of first
        succeeds 0502h, "free"
        fails   0502h, "only once"
        fails   0503h, "and it cannot be resized"

        xor     ebx, ebx
        mov     ecx, 100000h
        mov     edx, 1
        succeeds 0504h, "a linear block"
        expect  dword [fs:ebx + 0FFFFCh], 0, "new memory is zeroed"
        mov     dword [fs:ebx], 'kept'
        mov     ecx, 200000h
        succeeds 0505h, "resize it"
        expect  dword [fs:ebx], 'kept', "keeps the contents too"
        xor     ebx, ebx
        mov     ecx, 2
        mov     edx, info
        succeeds 0506h, "page attributes"
        and     word [info + 2], 0Fh
        expect  word [info + 2], 9, "committed and writable"
        mov     word [info + 2], 0
        succeeds 0507h, "give up a page"
        mov     word [info + 2], -1
        dpmi    0506h
        test    byte [info + 2], 7
        expect_zero 1, "it reads back as uncommitted"
        mov     ebx, 200000h
        fails   0506h, "pages outside the block"

        succeeds 0604h, "page size"
        expect  cx, 1000h, "is 4 KB"
        mov     edi, info
        succeeds 050Bh, "extended information"
        expect  dword [info + 30h], 1000h, "has the allocation unit"
        succeeds 0401h, "capabilities"
        mov     bx, 0E000h
        xor     cx, cx
        mov     si, 10h
        xor     di, di
        succeeds 0800h, "map physical memory"
        succeeds 0801h, "unmap it"
        mov     bx, 1234h
        fails   0B01h, "a watchpoint that was never set"
        mov     esi, unknown_vendor
        fails   0A00h, "an unknown vendor"
        succeeds 0E00h, "coprocessor status"
        test    al, 4
        expect_zero 0, "there is one"

        set_handler 0212h, 7, no_coprocessor
        mov     bx, 3
        succeeds 0E01h, "emulate the coprocessor"
        fld1
        mov     ax, fs
        expect  ax, 0, "its instructions fault, and the frame of DPMI 1.0 restores segments"
        done

no_coprocessor:
        add     esp, 20h
        add     dword [esp + 0Ch], 2
        mov     word [esp + 28h], 0
        retf

unknown_vendor: db "nobody", 0
first:  dd      0, 0
second: dd      0, 0
info:   times 80h db 0
