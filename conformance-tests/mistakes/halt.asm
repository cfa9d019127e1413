;> {halt}: HLT with interrupts off

        org     100h
%ifndef FIXED
        cli
%endif
        hlt     ; {halt}
        mov     ax, 4C00h
        int     21h
