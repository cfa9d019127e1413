; An interrupt handler that collects the bytes at PORT in codes, and counts them in received.
%macro keyboard_handler 1
keyboard:
        push    ds
        pushad
        mov     ds, [cs:data_selector]
        mov     dx, %1
        in      al, dx
        mov     ebx, [received]
        mov     [codes + ebx], al
        inc     dword [received]
        mov     al, 20h
        out     20h, al
        popad
        pop     ds
        iret

received: dd    0
codes:  times 16 db 0
%endmacro
