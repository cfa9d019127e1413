; EXEC runs a bare COFF file.
%include "../test.inc"

        mov     ah, 4Ah
        mov     bx, 1000h
        int     21h
        mov     [parameters + 4], cs
        mov     ax, 4B00h
        mov     dx, child
        mov     bx, parameters
        int     21h
        expect_carry 0, "it loads"
        mov     ah, 4Dh
        int     21h
        expect  ax, 42, "it found what the stub would have left"
        done

child:  db      "FLAT", 0
tail:   db      0, 13
parameters: dw  0, tail, 0, 0, 0, 0, 0
