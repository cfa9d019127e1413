;> {read}: general protection fault
;> offset 1234h
;> ES (selector
;> limit FFh

%include "protected.inc"
%ifdef FIXED
        mov     bx, 80h
%else
        mov     bx, 1234h
%endif
        mov     al, [es:bx] ; {read}
        mov     ax, 4C00h
        int     21h
