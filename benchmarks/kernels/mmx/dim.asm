; Fades a 320x200 screen in place with saturating arithmetic, and lights it again now and then.

%include "kernel.inc"

SCREEN  equ 320 * 200

        buffer  es, 1
        xor     di, di
        mov     cx, SCREEN / 4
        call    fill_random
        buffer  es, 2
        buffer  fs, 1
        mov     dword [frames], SCALED(10000)

scene:  xor     bx, bx
.light: movq    mm0, [fs:bx]
        paddusb mm0, [es:bx]
        movq    [es:bx], mm0
        add     bx, 8
        cmp     bx, SCREEN
        jb      .light
        mov     dx, 24
.fade:  call    dim
        dec     dx
        jnz     .fade
        mov     eax, [es:1234]
        fold    eax
        dec     dword [frames]
        jnz     scene

        emms
        xor     di, di
        mov     cx, SCREEN / 4
        call    fold_block
        jmp     finish

dim:    movq    mm1, [step]
        xor     di, di
        mov     cx, SCREEN / 8
.next:  movq    mm0, [es:di]
        psubusb mm0, mm1
        movq    [es:di], mm0
        add     di, 8
        dec     cx
        jnz     .next
        ret

        align   8
step:   db      5, 6, 7, 8, 5, 6, 7, 8
frames: dd      0
