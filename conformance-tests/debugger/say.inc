%macro say 1
        mov     dx, %1
        mov     ah, 9
        int     21h
%endmacro
