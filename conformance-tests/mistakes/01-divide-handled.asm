;> {div}: divide error
;> division of 5 by zero

; The program has a handler, which gives up as a run-time library would.
        org     100h
        mov     ax, 3500h
        int     21h
        mov     dx, handler
        mov     ah, 25h
        int     21h
        mov     ax, 5
%ifdef FIXED
        mov     cl, 1
%else
        mov     cl, 0
%endif
        div     cl ; {div}
        xor     cl, cl
        jmp     finish
handler: mov     cl, 200
finish: push    es
        pop     ds
        mov     dx, bx
        mov     ax, 2500h
        int     21h
        mov     al, cl
        mov     ah, 4Ch
        int     21h
