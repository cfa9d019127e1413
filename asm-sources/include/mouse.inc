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
MouseAbsent     resb 1

section .text

; ResetMouse: call it after setting the video mode. The driver's pointer stays hidden.
; Out: CF set if there is no driver
ResetMouse:
        pushad
        xor     ax, ax
        int     33h
        cmp     ax, 0FFFFh
        setb    [MouseAbsent]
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

; PollMouse: brings the variables above up to date. Without a driver, nothing is ever pressed.
PollMouse:
        cmp     byte [MouseAbsent], 0
        jne     .done
        pushad
        mov     ax, 3
        int     33h
        mov     [MouseButtons], bl
        mov     [MouseX], cx
        mov     [MouseY], dx
        mov     si, 5
        call    ReadButtonCounts
        mov     [MousePressed], al
        mov     si, 6
        call    ReadButtonCounts
        mov     [MouseReleased], al
        popad
.done:  ret

; ReadButtonCounts: the driver's counts catch a click that begins and ends between two polls.
; In:  SI = function: 5 for presses, 6 for releases
; Out: AL = the buttons that have had any. Changes AH, BX, CX, DX and DI.
ReadButtonCounts:
        mov     ax, si
        mov     bx, 1                   ; the right button
        int     33h
        mov     di, bx
        mov     ax, si
        xor     bx, bx
        int     33h
        test    bx, bx
        setnz   al
        test    di, di
        jz      .done
        or      al, MOUSE_RIGHT
.done:  ret

%endif
