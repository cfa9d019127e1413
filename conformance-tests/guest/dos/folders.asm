; Folders, the current one, and searches.
%include "dos.inc"
        dos_path 3900h, "TOP"
        expect_ok "make a folder"
        dos_path 3900h, "top"
        expect_error 5, "it exists"
        dos_path 3900h, "TOP\SUB"
        dos_path 3B00h, "top/sub"
        expect_ok "either slash will do"
        mov     si, buffer
        dos     4700h, 0
        expect_text buffer, "the current folder", "TOP\SUB", 0
        dos_path 3A00h, "\TOP\SUB"
        expect_error 16, "the current folder stays"
        dos_path 3B00h, ".."
        text    si, "sub\..\a*.t?t"
        mov     di, buffer
        dos     6000h
        expect_text buffer, "a true name", "C:\TOP\A???????.T?T", 0

        make_file "ONE.TXT", "1"
        make_file "TWO.TXT", "22"
        make_file "THREE", "333"
        dos     1A00h, buffer
        dos_path 4E00h, "TW?.*"
        expect_text buffer + 1Eh, "the name found", "TWO.TXT", 0
        expect  dword [buffer + 1Ah], 2, "its size"
        expect  byte [buffer + 15h], 20h, "its attributes"

%macro expect_count 4
        dos_path 4E00h, %1, %2
        call    count
        expect  si, %3, %4
%endmacro
        expect_count "*.*", 0, 3, "files only"
        expect_count "*.*", 10h, 6, "with folders and the two dots"
        expect_count "*", 0, 1, "no extension"
        expect_count "*.TXT", 0, 2, "one extension"
        expect_count "NONE.*", 0, 0, "no match"
        dos_path 4301h, "ONE.TXT", 2
        expect_count "*.TXT", 0, 1, "a hidden file is passed over"
        expect_count "*.TXT", 2, 2, "unless it is asked for"

        dos_path 4E00h, "*.*", 2
.delete:
        dos     4100h, buffer + 1Eh
        dos     4F00h
        jnc     .delete
        expect_count "*.*", 2, 0, "deleting during a search misses nothing"

        dos_path 3B00h, "\"
        dos_path 3A00h, "TOP"
        expect_error 5, "a folder that is not empty stays"
        dos_path 3A00h, "TOP\SUB"
        dos_path 3A00h, "TOP"
        expect_ok "an empty one goes"
        dos_path 3B00h, "TOP"
        expect_error 3, "and is gone"
        dos_path 3D00h, "..\FOLDERS.COM"
        expect_error 3, "there is nothing above the root"

        dos     3600h, 20
        expect  ax, 0FFFFh, "no such drive"
        dos     3600h, 0
        expect  cx, 512, "the sector size"
        dos     0E00h, 19
        dos     1900h
        expect  al, 2, "a drive that is missing is not selected"
        done

; Counts in SI what a search finds.
count:  mov     si, 0
.next:  jc      .end
        inc     si
        dos     4F00h
        jmp     .next
.end:   expect  ax, 18, "no more files"
        ret
