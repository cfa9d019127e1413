; The songs that midpak.inc plays, and the effects that effects.inc plays.

section .data

MidiFile_0      db "SECTOR1.XMI", 0
MidiFile_1      db "SECTOR2.XMI", 0
MidiFile_2      db "SECTOR3.XMI", 0
MidiFile_3      db "MENU.XMI", 0
MidiFile_4      db "VICTORY.XMI", 0
MidiFile_5      db "BOSS.XMI", 0
MidiFile_6      db "DEFEAT.XMI", 0
MidiFile_7      db "CLEARED.XMI", 0
MidiFile_8      db "REPRISE.XMI", 0
SongArray       dw MidiFile_0, MidiFile_1, MidiFile_2, MidiFile_3, MidiFile_4
                dw MidiFile_5, MidiFile_6, MidiFile_7, MidiFile_8

WavNames:
Wav GunSound,     "GUN.WAV"
Wav MissileSound, "MISSILE.WAV"
Wav BoltSound,    "BOLT.WAV"
Wav HitSound,     "HIT.WAV"
Wav HurtSound,    "HURT.WAV"
Wav ExplodeSound, "EXPLODE.WAV"
Wav WreckSound,   "WRECK.WAV"
Wav FuelSound,    "FUEL.WAV"
Wav UpgradeSound, "UPGRADE.WAV"
Wav AlarmSound,   "ALARM.WAV"
Wav DoorSound,    "DOOR.WAV"
NumWavs         equ ($ - WavNames) / WavNameSize
