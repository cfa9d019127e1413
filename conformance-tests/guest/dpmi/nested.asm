; A 32-bit client runs a 16-bit one, which takes what it can and gives nothing back.
%include "client.inc"

        mov     edi, before
        dpmi    0500h
        mov     bl, 1Ch
        dpmi    0204h
        push    ecx
        push    edx
        set_handler 0205h, 1Ch, tick
        mov     [parameters + 4], ds
        mov     [parameters + 12], ds
        mov     [parameters + 20], ds
        mov     ebp, 3
.again: mov     ax, 4B00h
        mov     edx, child
        mov     ebx, parameters
        int     21h
        expect_carry 0, "the child ran"
        mov     ah, 4Dh
        int     21h
        expect  ax, 42, "its exit code"
        dec     ebp
        jnz     .again
        cmp     word [ticks], 3
        expect_that ae, "the parent's timer handler ran meanwhile"

        mov     edi, after
        dpmi    0500h
        mov     eax, [before]
        expect  eax, [after], "the child's memory was taken back"
        mov     word [ticks], 0
.wait:  cmp     word [ticks], 2         ; The child's handler of IRQ 0 is gone, or this would crash.
        jb      .wait
        pop     edx
        pop     ecx
        mov     bl, 1Ch
        dpmi    0205h
        done

tick:   push    ds
        mov     ds, [cs:data_selector]
        inc     word [ticks]
        pop     ds
        iret

ticks:  dw      0
child:  db      "CHILD.COM", 0
tail:   db      0, 13
parameters: dd  tail, 0, 5Ch, 0, 6Ch, 0
before: times 30h db 0
after:  times 30h db 0
