; Named checks for tests that run as DPMI clients. They are .COM programs for any DPMI host.
;
;   %define CLIENT_BITS 16            ; optional; the default is 32
;   %include "client.inc"             ; first line; the program goes on in protected mode
;           dpmi    0400h             ; INT 31h with this function
;           expect  ax, 005Ah, "version"
;           done
;
; CS, DS, ES and SS all span the program's own 64 KB, so a label means the same in each and in real
; mode. A 32-bit client's CS is 32-bit. The checks are those of checks.inc.
;
;   dpmi FUNCTION
;   succeeds FUNCTION, NAME           calls it, and expects carry clear
;   fails FUNCTION, NAME              calls it, and expects carry set
;   set_handler FUNCTION, NUMBER, LABEL     for 0203h, 0205h and 0212h
;   real_call                         the structure for functions 0300h to 0303h, fields rm.eax...

%ifndef CLIENT_BITS
  %define CLIENT_BITS 32
%endif

%if CLIENT_BITS == 32
  %define WORD_SIZE 4
  %define WORD_MASK 0FFFFFFFFh
  %define WORD_REGISTER eax
%else
  %define WORD_SIZE 2
  %define WORD_MASK 0FFFFh
  %define WORD_REGISTER ax
%endif

struc rm
.edi:   resd 1
.esi:   resd 1
.ebp:   resd 1
        resd 1
.ebx:   resd 1
.edx:   resd 1
.ecx:   resd 1
.eax:   resd 1
.flags: resw 1
.es:    resw 1
.ds:    resw 1
.fs:    resw 1
.gs:    resw 1
.ip:    resw 1
.cs:    resw 1
.sp:    resw 1
.ss:    resw 1
endstruc

%macro dpmi 1
        mov     ax, %1
        int     31h
%endmacro

%macro succeeds 2
        dpmi    %1
        expect_carry 0, %2
%endmacro

%macro fails 2
        dpmi    %1
        expect_carry 1, %2
%endmacro

%macro set_handler 3
        mov     bl, %2
        mov     cx, cs
        mov     edx, %3
        dpmi    %1
%endmacro

%macro done 0
        jmp     client_finish
%endmacro

        bits    16
        org     100h

        mov     [real_segment], cs
        mov     ah, 4Ah
        mov     bx, 1000h
        int     21h
        mov     ax, 1687h
        int     2Fh
        test    ax, ax
        jnz     client_no_host
        mov     [client_entry], di
        mov     [client_entry + 2], es
        lea     bx, [si + 1]
        mov     ah, 48h
        int     21h
        jc      client_no_host
        mov     es, ax
        mov     ax, CLIENT_BITS / 32
        call    far [client_entry]
        jc      client_no_host
        mov     [psp_selector], es
        mov     [data_selector], ds
        push    ds
        pop     es
        movzx   esp, sp
%if CLIENT_BITS == 32
        mov     bx, cs
        mov     cx, 40FBh
        dpmi    0009h                   ; The host's return reloads CS, which is now 32-bit.
%endif
        bits    CLIENT_BITS
        jmp     client_start

        bits    16
client_no_host:
        mov     dx, .text
        mov     ah, 09h
        int     21h
        mov     ax, 4C01h
        int     21h
.text:  db      "failed: cannot enter protected mode", 13, 10, '$'

client_entry:   dd 0
real_segment:   dw 0
psp_selector:   dw 0
data_selector:  dw 0
real_call:      times rm_size db 0

%include "../protected/checks.inc"

        bits    CLIENT_BITS
client_finish:
        mov     ds, [cs:data_selector]
        mov     es, [data_selector]
        mov     edi, real_call
        mov     word [edi + rm.ip], check_report
        mov     ax, [real_segment]
        mov     [edi + rm.cs], ax
        mov     dword [edi + rm.sp], 0
        xor     bx, bx
        xor     cx, cx
        dpmi    0301h
        mov     al, [real_call + rm.eax]
        mov     ah, 4Ch
        int     21h

client_start:
