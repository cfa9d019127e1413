; The Pentium III's additions to MMX. The results of `lanes` were recorded on an AMD processor.

%include "../test.inc"

; MM0 must be VALUE. VALUE, NAME
%macro expect_mm0 2
        movq    [result], mm0
        expect  dword [result], (%1) & 0FFFFFFFFh, %2
        expect  dword [result + 4], (%1) >> 32, %2
%endmacro

; INSTRUCTION, PAIR OF OPERANDS, RESULT. The source is in a register, and then in memory.
%macro lanes 3
  %defstr %%name %1 %2
        movq    mm0, [%2]
        movq    mm1, [%2 + 8]
        %1      mm0, mm1
        expect_mm0 %3, %%name
        movq    mm0, [%2]
        %1      mm0, [%2 + 8]
        expect_mm0 %3, %%name
%endmacro

        lanes   pavgb, first, 8080C0800002BFFFh
        lanes   pavgb, second, 805280AE8080BF00h
        lanes   pavgw, first, 8000C0000002BFFFh
        lanes   pavgw, second, 8052802E8000BF00h
        lanes   pminub, first, 7F00800000017FFEh
        lanes   pminub, second, 0123017F7F017F00h
        lanes   pmaxub, first, 80FFFFFF0002FFFFh
        lanes   pmaxub, second, 0FF80FEDC80FFFF00h
        lanes   pminsw, first, 800080000001FFFEh
        lanes   pminsw, second, 0FF80FEDC80FFFF00h
        lanes   pmaxsw, first, 7FFFFFFF00027FFFh
        lanes   pmaxsw, second, 0123017F7F017F00h
        lanes   pmulhuw, first, 3FFF7FFF00007FFEh
        lanes   pmulhuw, second, 0122017D3FFF7E81h
        lanes   psadbw, first, 0000000000000300h
        lanes   psadbw, second, 0000000000000434h

        movq    mm1, [second]
        pshufw  mm0, mm1, 00011011b
        expect_mm0 7F0080FFFEDC0123h, "PSHUFW reverses"
        pshufw  mm0, [second], 10100001b
        expect_mm0 0FEDCFEDC7F0080FFh, "PSHUFW from memory"
        mov     eax, -1
        pextrw  eax, mm1, 6
        expect  eax, 0FEDCh, "PEXTRW zero-extends, and takes two bits of its index"
        mov     ebx, 11112222h
        movq    mm0, mm1
        pinsrw  mm0, ebx, 7
        pinsrw  mm0, [first], 1
        expect_mm0 2222FEDCFFFE7F00h, "PINSRW from a register and from memory"
        mov     eax, -1
        pmovmskb eax, mm1
        expect  eax, 00111100b, "PMOVMSKB"

        movq    mm0, [first]
        movntq  [result], mm0
        sfence
        prefetcht0 [result]
        prefetchnta [0FFFFh]
        movq    mm2, [first + 8]
        mov     di, result
        maskmovq mm2, mm1
        movq    mm0, [result]
        expect_mm0 7FFFFFFF0002FFFEh, "MOVNTQ, and MASKMOVQ over it"
        emms
        done

first:  dq      7FFF80000001FFFEh, 8000FFFF00027FFFh
second: dq      0123FEDC80FF7F00h, 0FF80017F7F01FF00h
result: dq      0
