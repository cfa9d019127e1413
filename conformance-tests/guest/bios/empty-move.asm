; INT 15h function 87h with a count of 0 touches nothing, so any address will do.

%include "../test.inc"

        mov     si, table
        xor     cx, cx
        mov     ah, 87h
        stc
        int     15h
        expect_carry 0, "an empty move succeeds"
        expect  ah, 0, "its status"
        done

table:  times 16 db 0
        times 2 db 0FFh, 0FFh, 0, 0, 0, 93h, 0, 70h
        times 16 db 0
