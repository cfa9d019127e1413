; A boot sector that runs a kernel under QEMU, which has no DOS. The .COM file follows it on the
; disk. Output goes to -debugcon, and the end of the program to isa-debug-exit.

PROGRAM    equ 1000h
DEBUG_PORT equ 0E9h
EXIT_PORT  equ 0F4h

        bits    16
        org     7C00h
        xor     ax, ax
        mov     ds, ax
        mov     dword [21h * 4], dos
        mov     dword [2Fh * 4], return
        mov     si, packet
        mov     ah, 42h
        int     13h
        mov     ax, PROGRAM
        mov     ds, ax
        mov     es, ax
        mov     ss, ax
        mov     sp, 0FFFEh
        sti
        jmp     PROGRAM:100h

dos:    pusha
        cmp     ah, 02h
        je      .char
        cmp     ah, 09h
        je      .text
        out     EXIT_PORT, al
.char:  mov     al, dl
        out     DEBUG_PORT, al
        jmp     .done
.text:  mov     si, dx
.next:  lodsb
        cmp     al, '$'
        je      .done
        out     DEBUG_PORT, al
        jmp     .next
.done:  popa
return: iret

packet: dw      16, 127, 100h, PROGRAM  ; size, sectors, offset, segment
        dq      1                       ; first sector

        times   510 - ($ - $$) db 0
        dw      0AA55h
