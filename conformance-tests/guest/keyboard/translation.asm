; The keys that INT 16h gives for IBM's shift states. The scenario types them.

%include "../test.inc"
%include "../hardware.inc"

        mov     si, keys
.next:  mov     ah, 10h
        int     16h
        mov     bx, [si]
        expect  ax, bx, "AH=10h"
        add     si, 2
        cmp     si, keys_end
        jb      .next

        mov     ah, 00h
        int     16h
        expect  ax, 4800h, "AH=00h skips F11, and gives a grey key like its twin"
        mov     ah, 00h
        int     16h
        expect  ax, 1C0Dh, "and the keypad's Enter like the other"
        mov     ah, 12h
        int     16h
        expect_bits ax, 404Fh, 0040h, "Caps Lock is on, and no key is held"
        done

keys:   dw      1E61h, 1E41h, 1E01h, 1E00h          ; a, with Shift, Ctrl and Alt
        dw      0221h, 7800h, 0300h, 0F00h          ; Shift+1, Alt+1, Ctrl+2, Shift+Tab
        dw      3B00h, 5400h, 6700h, 7100h, 8500h   ; F1, Shift+F1, Ctrl+F10, Alt+F10, F11
        dw      48E0h, 73E0h, 9B00h, 4800h, 4838h   ; Up, Ctrl+Left, Alt+Left, keypad 8, with Shift
        dw      0E00Dh, 0100h, 0082h                ; keypad Enter, Alt+Esc, Alt with 1 3 0
        dw      1E41h, 1E61h                        ; a and Shift+a under Caps Lock
keys_end:
