; Positions, ranges and granularity in each kind of mode.
%include "../test.inc"
%include "mouse.inc"

        video   0003h
        mouse   0
        expect  ax, 0FFFFh, "a driver is installed"
        mouse   3
        expect  cx, 320, "reset centres the mouse"
        expect  dx, 96, "on a row"
        mouse   4, 0, 101, 53
        mouse   3
        expect  cx, 96, "text columns are 8 wide"
        expect  dx, 48, "text rows are 8 high"

        video   4F02h, 101h
        mouse   4, 0, 101, 453
        mouse   3
        expect  cx, 101, "a VESA mode ends the text steps across"
        expect  dx, 453, "and down"

        video   0013h
        mouse   4, 0, 1001, 1001
        mouse   3
        expect  cx, 638, "mode 13h is 640 wide, in steps of two"
        expect  dx, 199, "and 200 high"
        mouse   7, 0, 200, 100
        mouse   8, 0, -20, -10
        mouse   3
        expect  cx, 200, "a range may come backwards"
        expect  dx, -10 & 0FFFFh, "or be negative"

        mouse   15h
        expect_range bx, 1, 1024, "the size of the state"
        mouse   16h, bx, 0, state
        mouse   0
        mouse   17h, bx, 0, state
        mouse   3
        expect  cx, 200, "the state comes back"

        mouse   0
        video   0003h
        done

state:  times 1024 db 0
