; Creating, reading, writing, seeking and duplicating handles.
%include "dos.inc"
        dos_path 3D00h, "MISSING.TXT"
        expect_error 2, "no such file"
        dos     5900h, 0, 0, 0
        expect  ax, 2, "the extended error"
        dos_path 3D00h, "NOWHERE\A.TXT"
        expect_error 3, "no such folder"

        dos_path 3C00h, "data.tmp"
        expect  ax, 5, "the first free handle"
        mov     bx, ax
        text    dx, "0123456789"
        dos     4000h, dx, 10
        expect  ax, 10, "written"
        dos     4201h, -4, -1
        expect  ax, 6, "seek back"
        dos     3F00h, buffer, 100
        expect  ax, 4, "a short read at the end"
        expect_text buffer, "what was written", "6789"
        dos     4200h, 3, 0
        dos     4000h, buffer, 0
        dos     4202h, 0, 0
        expect  ax, 3, "writing nothing truncates"
        dos     4200h, 2, 1
        dos     4000h, buffer, 1
        dos     4202h, 0, 0
        expect  dx, 1, "a write past the end extends: high word"
        expect  ax, 3, "a write past the end extends: low word"
        dos     4203h
        expect_error 1, "no such origin"

        dos     4500h
        mov     si, ax
        dos     4200h, 1, 0
        dos     5701h, 1ECFh, 6000h
        dos     3E00h
        dos     3E00h
        expect_error 6, "closed twice"
        mov     bx, si
        dos     3F00h, buffer, 1
        expect  byte [buffer], '1', "a duplicate shares the position"
        dos     3E00h

        dos_path 3D00h, "DATA.TMP"
        mov     bx, ax
        dos     5700h
        expect  dx, 1ECFh, "the date is kept"
        expect  cx, 6000h, "the time is kept"
        dos     4000h, buffer, 1
        expect_error 5, "opened for reading"
        dos     4400h
        expect_bits dx, 80h, 0, "a file is no device"
        dos     3E00h

        dos_path 5B00h, "DATA.TMP"
        expect_error 80, "create-new of a file that exists"
        dos_path 4301h, "DATA.TMP", 1
        dos_path 3D02h, "DATA.TMP"
        expect_error 5, "a read-only file cannot be written"
        dos_path 4100h, "DATA.TMP"
        expect_error 5, "nor deleted"
        dos_path 4301h, "DATA.TMP", 20h
        text    di, "MOVED.TMP"
        dos_path 5600h, "DATA.TMP"
        expect_ok "rename"
        text    si, "MOVED.TMP"
        dos     6C00h, 12h, 0, 2
        expect  cx, 3, "an extended open replaces"
        mov     bx, ax
        dos     3E00h
        dos_path 4100h, "MOVED.TMP"
        expect_ok "delete"

        make_file "TOOLONGNAME.TEXT", "x"
        load_file "TOOLONGN.TEX"
        expect  ax, 1, "a long name is cut to 8.3"

        mov     word [buffer], "\"
        dos     5A00h, buffer, 0
        expect_ok "a temporary file"
        mov     bx, ax
        dos     3E00h
        dos     4100h, buffer
        expect_ok "its name is returned"

        dos_path 3D02h, "nul.txt"
        mov     bx, ax
        dos     4400h
        expect_bits dx, 84h, 84h, "the null device, whatever its extension"
        expect  ax, dx, "the device word is in AX too"
        dos     3F00h, buffer, 1
        expect  ax, 0, "it reads as empty"
        dos     3E00h

        call    open_all
        expect  si, 15, "twenty handles"
        dos     6700h, 0, 0, 30
        expect_error 8, "a larger table needs memory"
        shrink
        dos     6700h, 0, 0, 30
        call    open_all
        expect  si, 10, "ten more"
        done

; Opens files until none is left, and counts them in SI.
open_all:
        mov     si, -1
.next:  inc     si
        dos_path 3D00h, "TOOLONGN.TEX"
        jnc     .next
        expect  ax, 4, "too many open files"
        ret
