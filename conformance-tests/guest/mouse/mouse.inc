%include "../vga/video.inc"

; mouse AX [, BX [, CX [, DX]]]: calls INT 33h.
%macro mouse 1-4
        call_with 33h, %{1:-1}
%endmacro
