;> {loop}: LOOP was reached with CX = 0
;> 65535 more times
;> jcxz

        org     100h
        xor     cx, cx
delay:  loop    delay ; a delay is meant
        mov     cx, [count]
%ifdef FIXED
        jcxz    done
%endif
next:   inc     ax
        loop    next ; {loop}
done:
        mov     ax, 4C00h
        int     21h
count   dw      0
