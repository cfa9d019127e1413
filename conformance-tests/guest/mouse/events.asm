; Counts, mickeys and the event handler. The scenario moves the mouse.
%include "../test.inc"
%include "mouse.inc"

        video   0012h
        mouse   0
        mouse   0Ch, 0, 0000110b, handler
        await_key

        expect  word [calls], 4, "two clicks are four events"
        expect  word [last], 4, "the last is a release"
        expect  dword [last + 2], 201 << 16 | 301, "with its place"
        mouse   5, 0
        expect  bx, 2, "two presses"
        expect  cx, 301, "the last one's place"
        mouse   5, 0
        expect  bx, 0, "asking clears the count"
        mouse   6, 1
        expect  bx, 0, "the right button is not released yet"
        expect  ax, 2, "but held"

        mouse   14h, 0, 0, 0
        expect  cx, 0000110b, "swapping gives the old mask"
        expect  dx, handler, "and the old handler"
        mouse   0Bh
        await_key
        mouse   0Bh
        expect  cx, 10, "mickeys across"
        expect  dx, -20 & 0FFFFh, "mickeys down"
        mouse   3
        expect  cx, 311, "8 mickeys are 8 pixels across"
        expect  dx, 191, "and 16 are 8 pixels down"
        video   0003h
        done

handler:
        inc     word [cs:calls]
        mov     [cs:last], ax
        mov     [cs:last + 2], cx
        mov     [cs:last + 4], dx
        load    ds, 0                   ; a handler need keep nothing
        retf

calls:  dw      0
last:   dw      0, 0, 0
