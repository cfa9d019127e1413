; Frame rates against the timer, and the lines that the status register shows.
%include "../test.inc"
%include "video.inc"

        load    es, 40h
        video   0013h
        call    count_frames
        expect_range bx, 69, 70, "70 frames in 18 ticks of mode 13h"
        call    count_lines
        expect_range bx, 399, 401, "400 lines in mode 13h"

        video   0012h
        call    count_frames
        expect_range bx, 59, 60, "60 frames in 18 ticks of mode 12h"
        call    count_lines
        expect_range bx, 479, 481, "480 lines in mode 12h"
        video   0003h
        done

count_frames:
        mov     si, [es:6Ch]
.align: cmp     si, [es:6Ch]
        je      .align
        add     si, 19
        mov     bx, -1
.frame: await_retrace
        inc     bx
        cmp     si, [es:6Ch]
        jne     .frame
        ret

count_lines:
        cli
        await_retrace
        xor     bx, bx
.top:   in      al, dx
        test    al, 1
        jnz     .top
.line:  inc     bx
.shown: in      al, dx
        test    al, 1
        jz      .shown
.blank: in      al, dx
        test    al, 8
        jnz     .end
        test    al, 1
        jnz     .blank
        jmp     .line
.end:   sti
        ret
