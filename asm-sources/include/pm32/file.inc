; Files. DOS runs in real mode and cannot see extended memory, so names and data pass
; through a buffer in the program's own, conventional memory.

TRANSFER_BYTES  equ 8000h
SECOND_NAME     equ 128                 ; where RenameFile puts the new name in the buffer
FILE_ERROR      equ -1

        section .bss
                alignb 16
Transfer        resb TRANSFER_BYTES

        section .text
; Calls DOS with DS:DX at the transfer buffer. Returns AX, or FILE_ERROR.
proc CallDos, function, handle, count
        invoke  PointRealRegistersAt, Transfer
        mov     dword [Real+RealRegisters.edi], SECOND_NAME
        copy    [Real+RealRegisters.eax], [ebp+.function]
        copy    [Real+RealRegisters.ebx], [ebp+.handle]
        copy    [Real+RealRegisters.ecx], [ebp+.count]
        push    dword 21h
        call    RealInterrupt
        jnc     .return
        mov     eax, FILE_ERROR
endproc

proc CopyText, to, from
        mov     esi, [ebp+.from]
        mov     edi, [ebp+.to]
.next:  lodsb
        stosb
        test    al, al
        jnz     .next
endproc

; Opens a file for reading. Returns its handle, or FILE_ERROR.
proc _OpenFile, name
        invoke  CopyText, Transfer, [ebp+.name]
        invoke  CallDos, 3D00h, 0, 0
endproc

; Makes an empty file. Returns its handle, or FILE_ERROR.
proc CreateFile, name
        invoke  CopyText, Transfer, [ebp+.name]
        invoke  CallDos, 3C00h, 0, 0
endproc

; These three return FILE_ERROR if they fail.
proc _CloseFile, handle
        invoke  CallDos, 3E00h, [ebp+.handle], 0
endproc

proc DeleteFile, name
        invoke  CopyText, Transfer, [ebp+.name]
        invoke  CallDos, 4100h, 0, 0
endproc

proc RenameFile, oldName, newName
        invoke  CopyText, Transfer, [ebp+.oldName]
        invoke  CopyText, Transfer + SECOND_NAME, [ebp+.newName]
        invoke  CallDos, 5600h, 0, 0
endproc

; Returns the number of bytes read, which is less than asked at the end or on an error.
proc _ReadFile, handle, buffer, count
        mov     edi, [ebp+.buffer]
.piece: mov     ebx, [ebp+.count]
        clamp   ebx, 0, TRANSFER_BYTES
        invoke  CallDos, 3F00h, [ebp+.handle], ebx
        test    eax, eax
        jle     .done
        mov     esi, Transfer
        mov     ecx, eax
        shr     ecx, 2
        rep movsd
        mov     ecx, eax
        and     ecx, 3
        rep movsb
        sub     [ebp+.count], eax
        jnz     .piece
.done:  mov     eax, edi
        sub     eax, [ebp+.buffer]
endproc

; Returns 0, or FILE_ERROR if not all of it was written, as when the disk is full.
proc WriteFile, handle, buffer, count
        mov     esi, [ebp+.buffer]
.piece: mov     ebx, [ebp+.count]
        clamp   ebx, 0, TRANSFER_BYTES
        mov     edi, Transfer
        mov     ecx, ebx
        rep movsb
        invoke  CallDos, 4000h, [ebp+.handle], ebx
        cmp     eax, ebx
        mov     eax, FILE_ERROR
        jne     .return
        sub     [ebp+.count], ebx
        jnz     .piece
        xor     eax, eax
endproc

; Opens a file that the game cannot do without.
proc OpenAsset, name
        invoke  _OpenFile, [ebp+.name]
        cmp     eax, FILE_ERROR
        jne     .return
        invoke  Fail, `Cannot open %s. Start the game from its own folder.\n`, [ebp+.name]
endproc

; Reads from such a file, and ends the program if it is too short.
proc ReadAsset, name, handle, buffer, count
        invoke  _ReadFile, [ebp+.handle], [ebp+.buffer], [ebp+.count]
        cmp     eax, [ebp+.count]
        je      .return
        invoke  Fail, `%s is cut short.\n`, [ebp+.name]
endproc
