; Everything in Snood but its main program, which the tests of its rules replace.

%define SOUND_RATE 11025

%include "mode13h.inc"
%include "biosfont.inc"
%include "mouse.inc"
%include "random.inc"
%include "midpak.inc"
%include "effects.inc"

%include "constants.asm"
%include "sounds.asm"
%include "board.asm"
%include "flight.asm"
%include "pictures.asm"
%include "drawing.asm"
%include "debris.asm"
%include "game.asm"
%include "input.asm"
