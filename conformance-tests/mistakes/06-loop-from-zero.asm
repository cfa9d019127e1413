;> {loop}: LOOP was reached with CX = 0
;> 65535 more times
;> jcxz

        org     100h
        xor     cx, cx
poll:   in      al, 61h
        loop    poll ; a poll with the longest time-out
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
