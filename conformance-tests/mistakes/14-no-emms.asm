;> {load}: `fld1` is an x87 instruction that follows MMX code (as at {mmx}) without EMMS

        org     100h
        pxor    mm0, mm0 ; {mmx}
%ifdef FIXED
        emms
%endif
        fld1    ; {load}
        fld1
        fcompp
        mov     ax, 4C00h
        int     21h
