; VBEAF.DRV, called in the order and the way that PModeLib calls it.
%include "../dpmi/client.inc"

driver  equ     8000h
info    equ     9000h

%macro driver_call 1-*
  %assign %%count %0
  %rep %0 - 1
    %rotate -1
        push    dword %1
  %endrep
  %rotate -1
        push    dword driver
        call    %1
        add     esp, 4 * %%count
%endmacro

%macro relative_call 1
        mov     ebx, driver
        mov     eax, [ebx + %1]
        add     eax, ebx
        driver_call eax, 494E4954h
        expect  eax, 0, "initialisation succeeds, with no extensions"
%endmacro

        mov     ax, 3D00h
        mov     edx, name
        int     21h
        expect_carry 0, "the driver is there with no file"
        mov     bx, ax
        mov     ah, 3Fh
        mov     ecx, 1000h
        mov     edx, driver
        int     21h
        expect  dword [driver], 'VBEA', "its signature"
        relative_call 244h
        relative_call 240h
        relative_call 19Ch

        mov     esi, [driver + 0B4h]
next_mode:
        mov     edi, 0ABCD0000h
        mov     di, [esi]
        add     esi, 2
        driver_call [driver + 24Ch], edi, info
        test    eax, eax
        jnz     client_finish
        cmp     dword [info + 2], 480 << 16 | 640
        jne     next_mode
        cmp     word [info + 8], 32
        jne     next_mode
        driver_call [driver + 250h], edi, 640, 480, pitch, 1, 0
        expect  dword [pitch], 2560, "the pitch"

        driver_call [driver + 300h], picture, 8, 0, 0, 2, 2, 10, 20, 0
        driver_call [driver + 300h], picture, 8, 1, 1, 1, 1, 100, 100, 0
        driver_call [driver + 300h], picture, 8, 0, 0, 2, 2, 639, -1, 0

        set_handler 0205h, 9, keyboard
.wait:  cmp     dword [received], 2
        jb      .wait
        expect  word [codes], 0C848h, "an arrow key is one byte down and one up"
        mov     ax, 3
        int     33h
        expect  cx, 637, "the mouse moves in single pixels"
        expect  dx, 479, "down to the last row"
        driver_call [driver + 254h]
        mov     ah, 0Fh
        int     10h
        expect  al, 3, "text mode is back"
        done

%include "keyboard.inc"
        keyboard_handler 60h

name:   db      "C:\VBEAF.DRV", 0
pitch:  dd      0
picture: dd     0FF0000h, 000FF00h, 00000FFh, 0123456h
