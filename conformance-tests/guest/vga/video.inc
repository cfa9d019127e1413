; Shorthands for the video tests.

SEQUENCER equ 3C4h
GRAPHICS  equ 3CEh
CRTC      equ 3D4h
STATUS    equ 3DAh

; video AX [, BX [, CX [, DX]]]: calls INT 10h.
%macro video 1-4
        call_with 10h, %{1:-1}
%endmacro

%macro call_with 2-5
  %if %0 > 2
        mov     bx, %3
  %endif
  %if %0 > 3
        mov     cx, %4
  %endif
  %if %0 > 4
        mov     dx, %5
  %endif
        mov     ax, %2
        int     %1
%endmacro

; set_register PORT, INDEX, VALUE
%macro set_register 3
        mov     dx, %1
        mov     ax, (%3) << 8 | %2
        out     dx, ax
%endmacro

; get_register PORT, INDEX: into AL.
%macro get_register 2
        put_port %1, %2
        inc     dx
        in      al, dx
%endmacro

; put_port PORT, VALUE...
%macro put_port 2-*
        mov     dx, %1
  %rep %0 - 1
        mov     al, %2
        out     dx, al
    %rotate 1
  %endrep
%endmacro

; set_attribute INDEX, VALUE
%macro set_attribute 2
        mov     dx, STATUS
        in      al, dx
        put_port 3C0h, %1, %2, 20h
%endmacro

%macro load 2
        push    %2
        pop     %1
%endmacro

%macro await_retrace 0
        mov     dx, STATUS
%%old:  in      al, dx
        test    al, 8
        jnz     %%old
%%new:  in      al, dx
        test    al, 8
        jz      %%new
%endmacro

; Keeps the picture until a key is pressed.
%macro await_key 0
        mov     ah, 0
        int     16h
%endmacro
