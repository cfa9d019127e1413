; Allocating, resizing and freeing conventional and upper memory.
%include "dos.inc"
        dos     4800h, 0, 0, 1
        expect_error 8, "a COM program has all memory"
        shrink
        expect_ok "shrink"
        dos     4800h, 0, 0, 0FFFFh
        expect_error 8, "too much"
        expect_range bx, 8000h, 9000h, "the largest block"
        mov     bp, bx

        dos     4800h, 0, 0, 100h
        mov     si, ax
        mov     dx, cs
        add     dx, 1001h
        expect  si, dx, "first fit takes the lowest block"
        dos     4800h, 0, 0, 100h
        mov     di, ax
        mov     es, si
        dos     4A00h, 0, 0, 101h
        expect_error 8, "a neighbour is in the way"
        expect  bx, 100h, "how large it can be"
        mov     es, di
        dos     4900h
        mov     es, si
        dos     4A00h, 0, 0, 400h
        expect_ok "growing into freed memory"
        dos     4900h
        dos     4800h, 0, 0, 0FFFFh
        expect  bx, bp, "free blocks merge"

        dos     5801h, 0, 0, 2
        dos     4800h, 0, 0, 10h
        mov     es, ax
        add     ax, 10h
        expect  ax, word [2], "last fit takes the top"
        dos     4900h
        dos     5801h, 0, 0, 3
        expect_error 1, "no such strategy"

        dos     5803h, 0, 0, 1
        dos     5802h
        expect  al, 1, "upper memory is linked"
        dos     5801h, 0, 0, 80h
        dos     4800h, 0, 0, 10h
        expect_range ax, 0C000h, 0EFFFh, "upper memory first"
        dos     5801h, 0, 0, 0
        dos     5803h, 0, 0, 0

        push    cs
        pop     ax
        add     ax, 0F00h
        mov     es, ax
        dos     4900h
        expect_error 9, "not a block"
        done
