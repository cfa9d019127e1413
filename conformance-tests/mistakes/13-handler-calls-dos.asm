;> {call}: the handler of INT 1Ch calls INT 21h AH=02h while DOS is busy

; The handler supplies the key that DOS is waiting for.
        org     100h
        mov     ax, 351Ch
        int     21h
        mov     [old], bx
        mov     [old + 2], es
        mov     dx, handler
        mov     ah, 25h
        int     21h ; {hook}
        mov     ah, 8
        int     21h
        lds     dx, [old]
        mov     ax, 251Ch
        int     21h
        mov     ax, 4C00h
        int     21h
handler: pusha
%ifdef FIXED
        mov     ax, 0E2Eh
        int     10h
%else
        mov     ah, 2
        mov     dl, "."
        int     21h ; {call}
%endif
        mov     ah, 5
        mov     cx, 1E61h
        int     16h
        popa
        iret
old     dd      0
