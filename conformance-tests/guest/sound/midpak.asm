; MIDPAK and DIGPAK on INT 66h. Under another DOS, load the real drivers first.

%include "../test.inc"
%include "../hardware.inc"

; FUNCTION
%macro midpak 1
        mov     ax, %1
        int     66h
%endmacro

; TAG, END: a chunk's header, with its big-endian length.
%macro chunk 2
        db      %1, 0, 0, 0, %2 - %%data
%%data:
%endmacro

        les     bx, [fs:66h * 4]
        sub     bx, 6
        expect_bytes es, bx, signature, 4, "the signature is before the handler"
        midpak  701h
        expect  ax, 1, "DIGPAK is there"
        midpak  70Eh
        expect  ax, 100, "the volume starts at 100"

        mov     cx, cs
        mov     bx, music
        mov     si, music_end - music
        xor     di, di
        midpak  704h
        expect_range ax, 1, 2, "the music is registered"
        mov     bx, 1
        midpak  702h
        expect  ax, 0, "there is no second sequence"
        xor     bx, bx
        midpak  702h
        expect  ax, 1, "the first one starts"
        delay   300000
        midpak  70Ch
        expect  ax, 1, "it is playing"
        midpak  705h
        delay   900000
        midpak  70Ch
        expect  ax, 0, "it is stopped"
        midpak  707h
        expect  ax, 1, "after one trigger"
        expect  dx, 9, "with this value"
        midpak  70Bh
        delay   600000
        midpak  70Ch
        expect  ax, 2, "it resumes and ends"
        midpak  707h
        expect  ax, 3, "after three times round its loop"

        mov     [effect + 2], cs
        mov     [effect + 8], cs
        mov     si, effect
        midpak  688h
        delay   50000
        midpak  689h
        expect  ax, 1, "a sample of 100 ms is playing"
        delay   100000
        midpak  689h
        expect  ax, 0, "and ends"
        done

signature:      db      "MIDI"
effect: dw      100h, 0, 800, playing, 0, 8000
playing:        dw      0

music:  chunk   "FORM", .catalogue
        db      "XDIR"
        chunk   "INFO", .catalogue
        dw      1
.catalogue:
        chunk   "CAT ", music_end
        db      "XMID"
        chunk   "FORM", music_end
        db      "XMID"
        chunk   "EVNT", music_end
        db      0B1h, 116, 3                        ; three times:
        db      91h, 69, 100, 20, 30                ; a note, and 250 ms
        db      0B1h, 119, 9                        ; a trigger
        db      0B1h, 117, 127
        db      0FFh, 2Fh, 0, 0
music_end:
