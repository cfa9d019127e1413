; Procedures with named arguments, in the C calling convention.
;
;       proc Average, first, second
;               mov     eax, [ebp+.first]
;               add     eax, [ebp+.second]
;               sar     eax, 1
;       endproc
;
;               invoke  Average, [Score], 10
;
; Every argument takes a dword of the stack, and the caller removes it. A procedure
; returns its result in EAX, may change ECX, EDX and the MMX registers, and keeps the
; others. Jump to .return to leave early.

SAVED_REGISTER_BYTES    equ 12          ; EBX, ESI and EDI lie just below EBP

%macro proc 1-*
%1:
  %assign %%offset 8
  %rep %0 - 1
    %rotate 1
    .%1 equ %%offset
    %assign %%offset %%offset + 4
  %endrep
        push    ebp
        mov     ebp, esp
        push    ebx
        push    esi
        push    edi
%endmacro

; Names dword variables on the stack, used like arguments. Put it straight after proc.
%macro locals 1-*
  %assign %%offset -SAVED_REGISTER_BYTES
  %rep %0
    %assign %%offset %%offset - 4
    .%1 equ %%offset
    %rotate 1
  %endrep
        sub     esp, 4 * %0
%endmacro

%macro endproc 0
.return:
        lea     esp, [ebp-SAVED_REGISTER_BYTES]
        pop     edi
        pop     esi
        pop     ebx
        pop     ebp
        ret
%endmacro

; Lays down a dword. A quoted text is stored elsewhere, ended by a zero, and its address
; takes its place. The first parameter is what to do with the dword: dd or push dword.
%macro with_value 2
  %ifstr %2
        [section .strings]
    %%text: db  %2, 0
        __?SECT?__
        %1      %%text
  %else
        %1      %2
  %endif
%endmacro

%macro invoke 1-*
  %rep %0 - 1
    %rotate -1
        with_value push dword, %1
  %endrep
  %rotate -1
        call    %1
  %if %0 > 1
        add     esp, 4 * (%0 - 1)
  %endif
%endmacro

; One row of a table: dwords, of which any may be a quoted text.
%macro row 1-*
  %rep %0
        with_value dd, %1
    %rotate 1
  %endrep
%endmacro

; A loop that points a register at each element of an array in turn:
;
;       for_each esi, Bullets, MAX_BULLETS, Bullet_size
;               ...                     ; jump to .next to skip the rest
;       .next:
;       end_for
%macro for_each 4
  %push for_each
  %xdefine %$register %1
  %xdefine %$end %2 + (%3) * (%4)
  %xdefine %$step %4
        mov     %1, %2
%$top:
%endmacro

%macro end_for 0
        add     %$register, %$step
        cmp     %$register, %$end
        jb      %$top
  %pop
%endmacro

; Copies a dword from memory to memory, through EAX.
%macro copy 2
        mov     eax, %2
        mov     %1, eax
%endmacro

; Keeps a signed register between two limits.
%macro clamp 3
        cmp     %1, %2
        jge     %%notLow
        mov     %1, %2
%%notLow:
        cmp     %1, %3
        jle     %%notHigh
        mov     %1, %3
%%notHigh:
%endmacro

%macro absolute_value 1
%%again:
        neg     %1
        jl      %%again
%endmacro

; Takes one from a dword timer in memory, and stops at zero.
%macro count_down 1
        cmp     dword %1, 0
        je      %%stopped
        dec     dword %1
%%stopped:
%endmacro

; Fills a number of bytes with zeros. Changes EAX, ECX and EDI.
%macro clear 2
        mov     edi, %1
        mov     ecx, %2
        xor     eax, eax
        rep stosb
%endmacro
