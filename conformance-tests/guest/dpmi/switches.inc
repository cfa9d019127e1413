; Functions 0200h, 0201h and 0300h to 0306h, and reflected interrupts.

%macro target 1
        mov     edi, real_call
        mov     word [real_call + rm.ip], %1
        mov     ax, [real_segment]
        mov     [real_call + rm.cs], ax
        xor     bx, bx
        xor     cx, cx
%endmacro

        mov     bl, 60h
        mov     cx, [real_segment]
        mov     dx, real_interrupt
        succeeds 0201h, "set a real-mode vector"
        xor     dx, dx
        dpmi    0200h
        expect  dx, real_interrupt, "get it"

        mov     eax, 12340001h
        clc
        int     60h
        expect_carry 1, "a reflected interrupt's carry comes back"
        expect  eax, 12340002h, "and its registers"

        target  0
        mov     dword [real_call + rm.eax], 56780001h
        mov     bl, 60h
        succeeds 0300h, "simulate an interrupt"
        expect  dword [real_call + rm.eax], 56780002h, "all of EAX comes back"
        test    byte [real_call + rm.flags], 1
        expect_zero 0, "with the flags"
        expect  dword [real_call + rm.sp], 0, "SS:SP stays zero"
        expect  ax, 0300h, "the caller's own registers are kept"

        target  real_interrupt
        succeeds 0302h, "call with an IRET frame"
        expect  dword [real_call + rm.eax], 56780003h, "it ran"

        target  real_subtract
        push    word 50
        push    word 8
        mov     cx, 2
        succeeds 0301h, "call with arguments"
        pop     eax
        expect  word [real_call + rm.eax], 42, "they were copied in order"
        target  real_subtract
        mov     [real_call + rm.ss], ax
        mov     word [real_call + rm.sp], 0C000h
        dpmi    0301h
        expect  word [real_call + rm.ebp], 0C000h - 4, "a stack of the caller's choice"
        mov     dword [real_call + rm.sp], 0

        mov     bp, 16
.more:  push    ds
        push    cs
        pop     ds
        mov     esi, callback
        mov     edi, callback_registers
        dpmi    0303h
        pop     ds
        expect_carry 0, "there are at least 16 callbacks"
        dec     bp
        jnz     .more
        mov     [callback_address], dx
        mov     [callback_address + 2], cx
        target  real_calls_back
        mov     word [real_call + rm.eax], 0
        dpmi    0301h
        expect  word [real_call + rm.eax], 3, "callbacks nest"
        mov     dx, [callback_address]
        mov     cx, [callback_address + 2]
        succeeds 0304h, "free a callback"
        fails   0304h, "only once"

        succeeds 0305h, "state save addresses"
        mov     [far_pointer], edi
        mov     [far_pointer + WORD_SIZE], si
        mov     edi, 0C000h
        mov     al, 0
        call    far [far_pointer]
        succeeds 0306h, "raw switch addresses"
        mov     [raw_up], cx
        mov     [raw_up + 2], bx
        mov     [far_pointer], edi
        mov     [far_pointer + WORD_SIZE], si
        mov     [code_selector], cs
        mov     ax, [real_segment]
        mov     cx, ax
        mov     dx, ax
        mov     si, ax
        mov     ebx, esp
        mov     edi, real_raw
        mov     ebp, 11110000h
        jmp     far [far_pointer]
back_from_raw:
        expect  ebp, 11110001h, "raw switches keep EBP, and went through real mode"
        mov     ax, fs
        expect  ax, 0, "and clear FS"
        done

; Counts in real mode's AX, and calls real mode again until that is 3.
callback:
        expect  di, callback_registers, "a callback's ES:DI is as registered"
        pushf
        pop     WORD_REGISTER
        test    ah, 2
        expect_zero 1, "its interrupts are off"
        push    dword [si]
        push    dword [es:di + rm.sp]
        inc     word [es:di + rm.eax]
        cmp     word [es:di + rm.eax], 3
        je      .out
        mov     word [es:di + rm.ip], real_calls_back
        mov     ax, [es:real_segment]
        mov     [es:di + rm.cs], ax
        mov     dword [es:di + rm.sp], 0
        xor     bx, bx
        xor     cx, cx
        dpmi    0301h
.out:   pop     dword [es:di + rm.sp]
        add     word [es:di + rm.sp], 4
        pop     dword [es:di + rm.ip]
        iret

        bits    16
real_interrupt:
        inc     eax
        push    bp
        mov     bp, sp
        or      byte [bp + 6], 1
        pop     bp
        iret

real_subtract:
        mov     bp, sp
        mov     ax, [bp + 6]
        sub     ax, [bp + 4]
        retf

real_calls_back:
        call    far [cs:callback_address]
        retf

real_raw:
        mov     ax, cs
        cmp     ax, [real_segment]
        sete    al
        movzx   eax, al
        add     ebp, eax
        mov     ax, [data_selector]
        mov     cx, ax
        mov     dx, ax
        movzx   ebx, sp
        mov     si, [code_selector]
        mov     edi, back_from_raw
        jmp     far [raw_up]

callback_address:   dd 0
raw_up:             dd 0
far_pointer:        dd 0, 0
code_selector:      dw 0
callback_registers: times rm_size db 0
