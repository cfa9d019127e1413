;> {use}: DS was never set
;> instead of second

        segment code
..start:
        mov     bx, [2Ch] ; the PSP is meant here
%ifdef FIXED
        mov     ax, data
        mov     ds, ax
%endif
        mov     cx, [second] ; {use}
        mov     ax, 4C00h
        int     21h
        segment data
first   dw      1
second  dw      2
        segment stack stack
        resb    256
