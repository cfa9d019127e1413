; Colour 0 changes in mid-frame. The scenario checks the picture.
%include "../test.inc"
%include "video.inc"

        video   0013h
frame:  cli
        await_retrace
        put_port 3C8h, 0
        put_port 3C9h, 63, 0, 0
        mov     dx, STATUS
        mov     cx, 100
.blank: in      al, dx
        test    al, 1
        jnz     .blank
.shown: in      al, dx
        test    al, 1
        jz      .shown
        loop    .blank
        put_port 3C8h, 0
        put_port 3C9h, 0, 0, 63
        sti
        mov     ah, 1
        int     16h
        jz      frame
        await_key
        video   0003h
        ret
