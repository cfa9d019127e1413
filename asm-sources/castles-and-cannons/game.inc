; Everything but Main and the battlefields, so that tests of the rules can include it.

FRAME_RATE      equ 30

%include "pm32/runtime.inc"

%include "state.inc"
%include "assets.inc"
%include "map.inc"
%include "blocks.inc"
%include "buffers.inc"
%include "drawing.inc"
%include "status.inc"
%include "choose.inc"
%include "deploy.inc"
%include "battle.inc"
%include "rebuild.inc"
%include "controls.inc"
%include "computer.inc"
%include "match.inc"
%include "menu.inc"
