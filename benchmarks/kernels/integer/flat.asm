; A flat profile: 400 different routines of about 45 instructions, all equally hot, as in a compiler.

%include "kernel.inc"

ROUTINES equ 400

%assign dice 13
%macro roll 0
  %assign dice (dice * 1103515245 + 12345) & 7FFFFFFFh
  %assign pick (dice >> 16) % 10
  %assign cell (dice >> 7) & 3FEh
%endmacro

; A few instructions, of one of ten kinds.
%macro statement 0
        roll
  %if pick == 0
        add     ax, [cell]
        adc     dx, cell
  %elif pick == 1
        mov     bx, ax
        and     bx, 3FEh
        xor     dx, [bx]
  %elif pick == 2
        add     [cell], ax
        xchg    ax, dx
  %elif pick == 3
        test    al, 3Fh
        jnz     %%skip
        inc     word [cell]
    %%skip:
  %elif pick == 4
        mov     [bp - 2], dx
        rol     ax, cell % 7 + 1
        sub     ax, [bp - 2]
  %elif pick == 5
        imul    cx, dx, cell | 1
        xor     ax, cx
  %elif pick == 6
        mov     cl, [cell]
        add     al, cl
        xor     dh, al
  %elif pick == 7
        cmp     dx, 0F800h + cell
        jb      %%skip
        neg     dx
    %%skip:
  %elif pick == 8
        mov     si, dx
        shr     si, 6
        add     ah, [si]
  %else
        push    ax
        add     ax, dx
        pop     dx
  %endif
%endmacro

        buffer  es, 1
        xor     di, di
        mov     cx, 257
        call    fill_random
        buffer  ds, 1
        mov     edi, SCALED(190000)
        xor     eax, eax
        xor     dx, dx

round:
%assign n 0
%rep ROUTINES
        call    routine %+ n
  %assign n n + 1
%endrep
        fold    eax
        dec     edi
        jnz     round
        jmp     finish

%assign n 0
%rep ROUTINES
routine %+ n:
        push    bp
        mov     bp, sp
        sub     sp, 2
  %rep 16
        statement
  %endrep
        leave
        ret
  %assign n n + 1
%endrep
