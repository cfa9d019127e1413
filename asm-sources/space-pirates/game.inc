; Everything but Main, so that tests of the rules can include the game's own routines.

FRAME_RATE      equ 60

%include "pm32/runtime.inc"
%include "mouse.inc"

%include "state.inc"
%include "assets.inc"
%include "sparse.inc"
%include "universe.inc"
%include "motion.inc"
%include "collisions.inc"
%include "combat.inc"
%include "pilots.inc"
%include "view.inc"
%include "overlay.inc"
%include "space.inc"
%include "input.inc"
%include "trade.inc"
%include "missions.inc"
%include "planet.inc"
%include "saving.inc"
%include "menu.inc"
