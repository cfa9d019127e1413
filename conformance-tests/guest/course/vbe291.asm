; The interface of the autumn of 2000: INT 10h function 4F23h, with keys on IRQ 7 and port 300h.
%include "../dpmi/client.inc"

FRAME_SIZE equ 640 * 480 * 4

        mov     edi, real_call
        mov     word [edi + rm.eax], 4F23h
        mov     word [edi + rm.edi], signature
        mov     ax, [real_segment]
        mov     [edi + rm.es], ax
        mov     bx, 10h
        xor     cx, cx
        dpmi    0300h
        expect  dword [signature + 3], '/291', "the signature"

        mov     ah, 48h
        mov     ebx, FRAME_SIZE / 16
        int     21h
        mov     fs, ax
        mov     dword [fs:FRAME_SIZE - 4], 0ABCDEFh
        set_handler 0205h, 0Fh, keyboard
        mov     ax, 4F23h
        mov     bl, 2
        mov     ecx, 640 << 16 | 480
        mov     dx, fs
        xor     edi, edi
        int     10h
        expect  ax, 004Fh, "set the mode"
        mov     ax, 4F23h
        mov     bl, 4
        int     10h
.wait:  cmp     dword [received], 2
        jb      .wait
        expect  word [codes], 0CB4Bh, "an arrow key is one byte down and one up"
        mov     ax, 4F23h
        mov     bl, 3
        int     10h
        done

%include "keyboard.inc"
        keyboard_handler 300h

signature: times 8 db 0
