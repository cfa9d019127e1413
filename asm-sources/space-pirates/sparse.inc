; The sparse array. Space is a grid of sectors, nearly all empty, so each row of the grid
; is only a list of the objects that are in it, in order of column.

        section .bss
Rows            resd SECTORS            ; the first object of each row, or 0

; Puts the number of a coordinate's sector in a register.
%macro sector_of 2
        mov     %1, %2
        shr     %1, SECTOR_SHIFT
%endmacro

        section .text
; Object.Next is an object's first field, so a row's head can be treated as one more link,
; and neither of these two routines has a special case for the start of a row.
proc InsertObject, object
        mov     esi, [ebp+.object]
        sector_of edi, [esi+Object.Y]
        lea     edi, [Rows+edi*4]
        sector_of ebx, [esi+Object.X]
.link:  mov     ecx, [edi+Object.Next]
        jecxz   .insert
        sector_of eax, [ecx+Object.X]
        cmp     eax, ebx
        ja      .insert
        mov     edi, ecx
        jmp     .link
.insert:
        mov     [esi+Object.Next], ecx
        mov     [edi+Object.Next], esi
endproc

; The object must still be in the sector where it was inserted.
proc UnlinkObject, object
        mov     esi, [ebp+.object]
        sector_of edi, [esi+Object.Y]
        lea     edi, [Rows+edi*4]
.link:  cmp     [edi+Object.Next], esi
        je      .found
        mov     edi, [edi+Object.Next]
        jmp     .link
.found: copy    [edi+Object.Next], [esi+Object.Next]
endproc

proc DeleteObject, object
        mov     esi, [ebp+.object]
        invoke  UnlinkObject, esi
        mov     dword [esi+Object.Kind], KIND_FREE
endproc

; Returns the object after one, row by row, or 0 after the last. After 0 comes the first.
proc _FindNextObject, object
        xor     ecx, ecx
        mov     esi, [ebp+.object]
        test    esi, esi
        jz      .row
        mov     eax, [esi+Object.Next]
        test    eax, eax
        jnz     .return
        sector_of ecx, [esi+Object.Y]
.nextRow:
        inc     ecx
        cmp     ecx, SECTORS
        jae     .return
.row:   mov     eax, [Rows+ecx*4]
        test    eax, eax
        jz      .nextRow
endproc

; A loop over every object in space. Its body must not insert, move or delete one.
%macro for_each_object 1
  %push for_each_object
        xor     %1, %1
%$top:  invoke  _FindNextObject, %1
        mov     %1, eax
        test    eax, eax
        jz      %$done
%endmacro

%macro end_for_each_object 0
        jmp     %$top
%$done:
  %pop
%endmacro

; Gives an object a new place, and moves it in the array if that is in another sector.
proc PlaceObject, object, x, y
        mov     esi, [ebp+.object]
        mov     ebx, [ebp+.x]
        mov     eax, [ebp+.y]
        xor     ebx, [esi+Object.X]
        xor     eax, [esi+Object.Y]
        or      ebx, eax
        shr     ebx, SECTOR_SHIFT
        jz      .place
        invoke  UnlinkObject, esi
.place: copy    [esi+Object.X], [ebp+.x]
        copy    [esi+Object.Y], [ebp+.y]
        test    ebx, ebx
        jz      .return
        invoke  InsertObject, esi
endproc

; Makes a free element into an object at rest, and inserts it. Returns it.
proc MakeObject, object, kind, x, y
        clear   [ebp+.object], Object_size
        mov     esi, [ebp+.object]
        copy    [esi+Object.Kind], [ebp+.kind]
        copy    [esi+Object.X], [ebp+.x]
        copy    [esi+Object.Y], [ebp+.y]
        kind_of ebx, esi
        copy    [esi+Object.Hull], [ebx+Kind.Power]
        cmp     dword [ebx+Kind.Class], SOLID
        je      .insert
        copy    [esi+Object.Timer], [ebx+Kind.Time]
.insert:
        invoke  InsertObject, esi
        mov     eax, esi
endproc

; The same with any free element. Returns 0 if space is full.
proc NewObject, kind, x, y
        for_each esi, OtherObjects, MAX_OBJECTS - PLANETS - 2, Object_size
        cmp     dword [esi+Object.Kind], KIND_FREE
        je      .free
        end_for
        xor     eax, eax
        jmp     .return
.free:  invoke  MakeObject, esi, [ebp+.kind], [ebp+.x], [ebp+.y]
endproc

; Links up all the objects afresh, as after loading them.
proc RebuildRows
        clear   Rows, 4 * SECTORS
        for_each esi, Objects, MAX_OBJECTS, Object_size
        cmp     dword [esi+Object.Kind], KIND_FREE
        je      .next
        invoke  InsertObject, esi
.next:  end_for
endproc
