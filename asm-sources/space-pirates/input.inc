; The handlers, and the keyboard and mouse on the screens that wait for the player.

MOUSE_SET_COLUMNS equ 7                 ; functions of INT 33h
MOUSE_SET_ROWS  equ 8
POINTER_MOVED   equ 100h                ; WaitForInput returns these, or a scan code
CLICKED         equ 101h

        section .bss
PointerShown    resd 1                  ; once the mouse has been used

        section .text
proc _InstallHandlers
        call    OpenDevices
        call    ResetMouse
        jc      .return
        mov     eax, MOUSE_SET_COLUMNS
        xor     ecx, ecx
        mov     edx, SCREEN_WIDTH - 1
        int     33h
        mov     eax, MOUSE_SET_ROWS
        mov     edx, SCREEN_HEIGHT - 1
        int     33h
        call    PollMouse
endproc

proc _UninstallHandlers
        call    RunExitRoutines
endproc

proc WaitForInput
.wait:  call    Waitfortick
        call    ReadKey
        movzx   ebx, al
        jnz     .done
        mov     esi, [MouseX]           ; and MouseY, which follows it
        call    PollMouse
        mov     ebx, CLICKED
        test    byte [MousePressed], MOUSE_LEFT
        jnz     .mouse
        mov     ebx, POINTER_MOVED
        cmp     esi, [MouseX]
        je      .wait
.mouse: mov     dword [PointerShown], 1
.done:  call    ResetFrames
        mov     eax, ebx
endproc

struc List                              ; rows of equal height on the screen
        .Selection      resd 1
        .Count          resd 1
        .Left           resd 1
        .Right          resd 1
        .Top            resd 1
        .RowHeight      resd 1
endstruc

; Waits for input, and moves a list's selection by Up, Down or the pointer.
; Returns as WaitForInput does, but a click outside the list counts only as a move.
proc ChooseFromList, list
        mov     esi, [ebp+.list]
        call    WaitForInput
        mov     ebx, eax
        invoke  StepByKey, esi, [esi+List.Count], ebx, KEY_UP, KEY_DOWN
        cmp     ebx, POINTER_MOVED
        jb      .done
        movzx   eax, word [MouseX]
        cmp     eax, [esi+List.Left]
        jb      .outside
        cmp     eax, [esi+List.Right]
        jae     .outside
        movzx   eax, word [MouseY]
        sub     eax, [esi+List.Top]
        xor     edx, edx
        div     dword [esi+List.RowHeight]
        cmp     eax, [esi+List.Count]
        jae     .outside
        mov     [esi+List.Selection], eax
        jmp     .done
.outside:
        mov     ebx, POINTER_MOVED
.done:  mov     eax, ebx
endproc

proc HighlightSelection, list
        mov     esi, [ebp+.list]
        mov     eax, [esi+List.Selection]
        imul    eax, [esi+List.RowHeight]
        add     eax, [esi+List.Top]
        mov     ecx, [esi+List.Right]
        sub     ecx, [esi+List.Left]
        invoke  FillBox, [esi+List.Left], eax, ecx, [esi+List.RowHeight], 0A02858A0h
endproc

proc ShowWithPointer
        cmp     dword [PointerShown], 0
        je      .show
        movzx   ecx, word [MouseX]
        movzx   edx, word [MouseY]
        invoke  DrawFrame, BlendRow, PointerPic, 0, ecx, edx
.show:  call    _DrawScreen
endproc
