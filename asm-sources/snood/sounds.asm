; The songs that midpak.inc plays, and the effects that effects.inc plays.

PlayingSong     equ 0
WinSong         equ 1
LoseSong        equ 2

section .data

SongArray       dw .playing, .win, .lose
.playing        db "PLAYING.XMI", 0
.win            db "WIN.XMI", 0
.lose           db "LOSE.XMI", 0

WavNames:
Wav LaunchSound, "LAUNCH.WAV"
Wav BounceSound, "BOUNCE.WAV"
Wav StickSound,  "STICK.WAV"
Wav PopSound,    "POP.WAV"
Wav FallSound,   "FALL.WAV"
Wav DropSound,   "DROP.WAV"
NumWavs         equ ($ - WavNames) / WavNameSize
