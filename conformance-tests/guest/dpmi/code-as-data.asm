; A client with no handler for the fault may write through a copy of CS, as it can in DOSBox.
%include "client.inc"

        push    cs
        pop     fs
        mov     byte [fs:flag], 1
        expect  byte [flag], 1, "the write is made"
        set_handler 0203h, 13, refuse
        push    cs
        pop     fs
        mov     byte [fs:flag], 2
refused:
        expect  byte [flag], 1, "but a client that has a handler gets the fault"
        done

refuse: mov     dword [esp + 12], refused
        retf

flag:   db      0
