; Gravity between 32 bodies in doubles, at 64-bit precision, as DJGPP compiles it. Each run is too
; short for chaos, so a peer that computes in doubles finds the same rounded positions.

%include "kernel32.inc"

BODIES  equ 32

struc body
.position: resq 3
.velocity: resq 3
endstruc

        fninit
        mov     dword [runs], SCALED(2200)

run:    mov     edi, [heap]
        mov     ecx, BODIES * body_size / 4
        call    fill_random32
        mov     [last], edi
        mov     esi, [heap]
.place: fild    dword [esi]
        fmul    qword [unit]
        fstp    qword [esi]
        add     esi, 8
        cmp     esi, edi
        jb      .place
        mov     ebp, 40
.step:  call    advance
        dec     ebp
        jnz     .step
        mov     esi, [heap]
        fld     qword [esi]
        fimul   dword [digits]
        push    eax
        fistp   dword [esp]
        pop     eax
        fold    eax
        dec     dword [runs]
        jnz     run
        ret

advance:
        mov     esi, [heap]
.body:  lea     edi, [esi + body_size]
.other: cmp     edi, [last]
        jae     .move
        fld     qword [softening]
%assign axis 0
%rep 3
        fld     qword [esi + body.position + axis]
        fsub    qword [edi + body.position + axis]
        fxch    st1
        fld     st1
        fmul    st0, st0
        faddp   st1, st0
  %assign axis axis + 8
%endrep
        fld     st0                     ; r^2 r^2 dz dy dx
        fsqrt
        fmulp   st1, st0
        fdivr   qword [tick]
%rep 3
  %assign axis axis - 8
        fxch    st1
        fmul    st0, st1
        fld     qword [esi + body.velocity + axis]
        fsub    st0, st1
        fstp    qword [esi + body.velocity + axis]
        fadd    qword [edi + body.velocity + axis]
        fstp    qword [edi + body.velocity + axis]
%endrep
        fstp    st0
        add     edi, body_size
        jmp     .other
.move:
%rep 3
        fld     qword [esi + body.velocity + axis]
        fmul    qword [tick]
        fadd    qword [esi + body.position + axis]
        fstp    qword [esi + body.position + axis]
  %assign axis axis + 8
%endrep
        add     esi, body_size
        cmp     esi, [last]
        jb      .body
        ret

        align   8
unit:   dq      1.1e-9
tick:   dq      0.01
softening: dq   0.1
digits: dd      10000
runs:   dd      0
last:   dd      0
