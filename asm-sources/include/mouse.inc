; Polls the mouse through INT 33h. For 16-bit and 32-bit programs.
%ifndef MOUSE_INC
%define MOUSE_INC

MOUSE_LEFT      equ 1
MOUSE_RIGHT     equ 2

section .bss

MouseX          resw 1                  ; as the driver counts: 0 to 639 in mode 13h
MouseY          resw 1
MouseButtons    resb 1                  ; buttons that are down
MousePressed    resb 1                  ; buttons that went down since the poll before
MouseReleased   resb 1                  ; buttons that came up since the poll before

section .text

; ResetMouse: call it after setting the video mode. The driver's pointer stays hidden.
; Out: CF set if there is no driver
ResetMouse:
        pushad
        xor     ax, ax
        int     33h
        cmp     ax, 0FFFFh
        popad
        ret

; PlaceMouse
; In:  CX, DX = position, as the driver counts
PlaceMouse:
        push    eax
        mov     ax, 4
        int     33h
        mov     [MouseX], cx
        mov     [MouseY], dx
        pop     eax
        ret

; PollMouse: brings the variables above up to date.
PollMouse:
        pushad
        mov     ax, 3
        xor     bx, bx                  ; without a driver, nothing is pressed or moves
        mov     cx, [MouseX]
        mov     dx, [MouseY]
        int     33h
        mov     [MouseX], cx
        mov     [MouseY], dx
        mov     al, [MouseButtons]
        mov     [MouseButtons], bl
        mov     bh, bl
        xor     bh, al                  ; the buttons that changed
        and     bl, bh
        and     al, bh
        mov     [MousePressed], bl
        mov     [MouseReleased], al
        popad
        ret

%endif
