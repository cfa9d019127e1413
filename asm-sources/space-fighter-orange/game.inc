; Everything but Main, so that tests of the rules can include the game's own routines.

FRAME_RATE      equ 60
%define KEYBOARD_HOOK _KeyboardISR

%include "pm32/runtime.inc"

%include "objects.inc"
%include "pictures.inc"
%include "graphics.inc"
%include "input.inc"
%include "music.inc"
%include "waves.inc"
%include "ship.inc"
%include "enemies.inc"
%include "boss.inc"
%include "bullets.inc"
%include "explosions.inc"
%include "pickups.inc"
%include "collisions.inc"
%include "mission.inc"
%include "screens.inc"
