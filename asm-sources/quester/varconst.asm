; The object table's layout, and the numbers that set the rules.

; Whatever moves is one of 64 objects. An object's index is also the number of its picture in
; ImageArray. Routines take either the index, or the "offset" that PlayerIndex makes from it.
struc OBJECTTYPE
  Xa            resw 1                  ; the box that can be hit: left edge within the picture,
  Ya            resw 1                  ; top edge,
  Xb            resw 1                  ; width
  Yb            resw 1                  ; and height
  CurPosition   resw 1                  ; screen address of the picture's top left corner
  Strength      resb 1                  ; hits until it dies
  Active        resb 1
  Path          resw 1                  ; a direction, or AI
  Points        resw 1                  ; for a kill
  Speed         resb 1                  ; pixels a frame
  TopSpeed      resb 1                  ; the most that EnemyAI may choose
  Column        resw 1                  ; CurPosition again as signed coordinates, which can lie
  Row           resw 1                  ;   off the screen, where an address would wrap round
  Slope         resw 1                  ; of the line that it follows, in 256ths
  Drift         resb 1                  ; 256ths of a step that it still owes to that line
  Age           resw 1                  ; frames since it appeared
  Image         resw 1                  ; the picture that it shows now
  SpawnRate     resw 1                  ; it appears about once in SpawnRate + 1 frames
  Behaviour     resw 1                  ; the routine that runs it for a frame
endstruc

NumObjects      equ 64

; The address of the object with a given index, as in [Obj(ShipIndex) + Active].
%define Offset(index) ((index) * OBJECTTYPE_size)
%define Obj(index) (object + Offset(index))

; Indexes, in the order of drawing. A "Num" is one less than the number of objects.
FarAsteroidIndex0   equ 0
FarNumAsteroids     equ 3
OptionIndex         equ 5
GunIndex            equ 6
MissileIndex        equ 16
ShipIndex           equ 17
NumShips            equ 4               ; but this one counts the ship's pictures
FuelIndex           equ 21              ; the ship's collision check begins here
OptionUpgradeIndex  equ 22
EnemyIndex          equ 23
NumEnemies          equ 16
NumShipEnemies      equ 6               ; the other enemies make up the boss
ShieldIndex         equ EnemyIndex + 7
GuardIndex          equ EnemyIndex + 8
CoreIndex           equ EnemyIndex + 16
HullIndex           equ 40
NumHullTiles        equ 3
TargetIndex         equ 44
CloseAsteroidIndex0 equ 45
CloseNumAsteroids   equ 3
HitIndex            equ 50
ExplodeIndex0       equ 51
NumExplosions       equ 7
BoltIndex           equ 59
NumBolts            equ 4

; Directions: what a step adds to a screen address.
AI              equ 777
UP_RIGHT        equ 1 - 320
UP_LEFT         equ -1 - 320
DOWN_RIGHT      equ 320 + 1
DOWN_LEFT       equ 320 - 1
STOP            equ 0
LEFT            equ -1
RIGHT           equ 1
UP              equ -320
DOWN            equ 320

SpriteSize      equ 32
FieldHeight     equ 178                 ; the status bar has the rest
LowestRow       equ FieldHeight - 26    ; at which a ship is still wholly seen

InitialMousePosition  equ 32100         ; centre left of the screen
BackgroundSpeed       equ 7             ; ticks between scrolls; a power of two less one
GameSpeed             equ 40            ; ticks, and so frames, a second
OptionDelay           equ 15            ; frames by which the option trails the ship
NumUpgradeMissiles    equ 5
MissileAccelSpeed     equ 1
FarAsteroidMaxSpeed   equ 3             ; a power of two less one
CloseAsteroidMaxSpeed equ 3
AsteroidTurnLevel     equ 50            ; this near the top or bottom, the ship turns the asteroids
DelayTillBoss         equ 2             ; minutes
DelayTillFuel         equ 511           ; frames; a power of two less one
BossStrength          equ 8             ; multiplies the strength of the boss's core
ValueFuelUpgrade      equ 25
AutoFuelDrainRate     equ 1             ; seconds between losses; a power of two less one
SuperSpeed            equ 1             ; what a quick enemy adds to its speed
NumSectors            equ 3
InitialLives          equ 8

; Indexes into SongArray. The sectors' songs follow one another.
GamePlaySong    equ 0
MenuSong        equ 3
VictorySong     equ 4
BossPlaySong    equ 5
DefeatSong      equ 6
ClearedSong     equ 7
RepriseSong     equ 8

; Attributes name, strength, speed, points, left, top, right, bottom
; defines nameStrength, nameSpeed, namePoints, nameXa, nameYa, nameXb and nameYb.
%macro Attributes 8
  %1Strength    equ %2
  %1Speed       equ %3
  %1Points      equ %4
  %1Xa          equ %5
  %1Ya          equ %6
  %1Xb          equ %7 - %5
  %1Yb          equ %8 - %6
%endmacro

;                         strength speed points  left top right bottom
Attributes Ship,                63,    0,     0,    4, 11,   29,    18  ; its strength is its fuel
Attributes Gun,                  1,   10,     0,    4, 12,   28,    17
Attributes Missile,              5,    3,     0,    8, 10,   23,    22
Attributes OptionUpgrade,       50,    1,     0,    8, 10,   23,    22
Attributes Fuel,                 1,    1,     0,    6,  7,   25,    24
Attributes Bolt,                12,    3,     0,   13, 13,   18,    18
Attributes Scenery,              0,    0,     0,    0,  0,    0,     0
Attributes Enemy_0,              5,    1,    50,    5,  9,   31,    21  ; gunboat
Attributes Enemy_1,              5,    1,   100,    5,  9,   31,    21  ; hunter
Attributes Enemy_2,              3,    1,    75,    5,  9,   31,    21  ; skimmer
Attributes Enemy_3,              2,    1,    75,    5,  9,   31,    21  ; dart
Attributes Enemy_4,              5,    1,    35,    5,  9,   31,    21  ; freighter
Attributes Enemy_5,              2,    1,    50,    5,  9,   31,    21  ; weaver
Attributes Enemy_6,              2,    1,   100,    4, 11,   28,    23  ; saucer
Attributes Enemy_7,              3,    1,   100,   15,  0,   31,    31  ; the boss's shield

%assign n 8                             ; its eight guards, and its core
%rep 9
Attributes Enemy_%[n],          10,    1,   100,    5,  9,   31,    31
  %assign n n + 1
%endrep

%assign n 0
%rep NumEnemies + 1
Enemy_%[n]SpawnRate equ 255
  %assign n n + 1
%endrep
%undef n

; Values of exitflag, which ends a sector.
EXIT_TO_MENU    equ 1
EXIT_TO_DOS     equ 2
EXIT_CLEARED    equ 3
EXIT_LOST       equ 4

; Colours that every palette shares; QuesterAssets.java puts them there.
SKY             equ 3
GOLD            equ 4
RED             equ 5
GREEN           equ 6
STEEL           equ 7                   ; and the three after it, each darker than the last
DARK_STEEL      equ 10
