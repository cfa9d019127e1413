;> {use}: this .COM program was assembled for offset 0h
;> `org 100h`

%ifdef FIXED
        org     100h
%endif
        mov     ah, 9
        mov     dx, message ; {use}
        int     21h
        mov     ax, 4C00h
        int     21h
message db      "Hello$"
