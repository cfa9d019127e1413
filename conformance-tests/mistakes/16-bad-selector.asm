;> {load}: general protection fault in `mov es, ax`
;> A000h

%include "protected.inc"
%ifdef FIXED
        mov     ax, ds
%else
        mov     ax, 0A000h
%endif
        mov     es, ax ; {load}
        mov     ax, 4C00h
        int     21h
