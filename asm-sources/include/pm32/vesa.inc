; The screen: 640x480 with 32 bits a pixel (blue, green, red, alpha), through the linear
; frame buffer of VESA 2.0. Games draw in the buffer at [_ScreenBuf], then _CopyToScreen.

SCREEN_WIDTH    equ 640
SCREEN_HEIGHT   equ 480
SCREEN_PIXELS   equ SCREEN_WIDTH * SCREEN_HEIGHT
SCREEN_PITCH    equ SCREEN_WIDTH * 4
SCREEN_BYTES    equ SCREEN_PIXELS * 4

VBE_GET_INFO            equ 4F00h
VBE_GET_MODE_INFO       equ 4F01h
VBE_SET_MODE            equ 4F02h
VBE_SET_DISPLAY_START   equ 4F07h
VBE_SUCCESS             equ 004Fh
VBE_USE_LINEAR          equ 4000h
VBE_HAS_LINEAR          equ 80h
VBE_END_OF_MODES        equ 0FFFFh

VBE_INFO_MODE_LIST      equ 0Eh         ; offsets in the controller's information
VBE_INFO_BYTES          equ 512
VBE_MODE_ATTRIBUTES     equ 00h         ; offsets in a mode's information
VBE_MODE_PITCH          equ 10h
VBE_MODE_SIZE           equ 12h
VBE_MODE_DEPTH          equ 19h
VBE_MODE_SPARE_PAGES    equ 1Dh
VBE_MODE_ADDRESS        equ 28h
VBE_MODE_BYTES          equ 256

        section .bss
                alignb 4
_ScreenBuf      resd 1
FrameBuffer     resd 1
PageFlip        resd 1                  ; SCREEN_HEIGHT if the card has a second page, else 0
PageTop         resd 1                  ; the first line of the page on show
DosVideoMode    resd 1
VbeInfo         resb VBE_INFO_BYTES
VbeModeInfo     resb VBE_MODE_BYTES

        section .text
proc CallVideoBios, function, inBX, inCX
        copy    [Real+RealRegisters.eax], [ebp+.function]
        copy    [Real+RealRegisters.ebx], [ebp+.inBX]
        copy    [Real+RealRegisters.ecx], [ebp+.inCX]
        invoke  RealInterrupt, 10h
endproc

; Mode numbers differ from card to card, so look through the card's list.
; Returns the number, with VbeModeInfo filled in.
proc FindGraphicsMode
        mov     dword [VbeInfo], 'VBE2'
        invoke  PointRealRegistersAt, VbeInfo
        invoke  CallVideoBios, VBE_GET_INFO, 0, 0
        cmp     eax, VBE_SUCCESS
        jne     .none
        movzx   esi, word [VbeInfo+VBE_INFO_MODE_LIST+2]
        shl     esi, 4
        movzx   eax, word [VbeInfo+VBE_INFO_MODE_LIST]
        add     esi, eax
        sub     esi, [ProgramBase]      ; wraps round if the list lies below the program
.try:   movzx   ebx, word [esi]
        add     esi, 2
        cmp     ebx, VBE_END_OF_MODES
        je      .none
        invoke  PointRealRegistersAt, VbeModeInfo
        invoke  CallVideoBios, VBE_GET_MODE_INFO, 0, ebx
        cmp     eax, VBE_SUCCESS
        jne     .try
        test    byte [VbeModeInfo+VBE_MODE_ATTRIBUTES], VBE_HAS_LINEAR
        jz      .try
        cmp     dword [VbeModeInfo+VBE_MODE_SIZE], SCREEN_HEIGHT << 16 | SCREEN_WIDTH
        jne     .try
        cmp     byte [VbeModeInfo+VBE_MODE_DEPTH], 32
        jne     .try
        cmp     word [VbeModeInfo+VBE_MODE_PITCH], SCREEN_PITCH
        jne     .try
        mov     eax, ebx
        jmp     .return
.none:  invoke  Fail, `This game needs VESA 2.0, with 640x480 in 32-bit colour.\n`
endproc

proc OpenScreen
        invoke  Allocate, SCREEN_BYTES
        mov     [_ScreenBuf], eax
        invoke  CallVideoBios, 0F00h, 0, 0
        and     eax, 7Fh
        mov     [DosVideoMode], eax
        call    FindGraphicsMode
        or      eax, VBE_USE_LINEAR
        invoke  CallVideoBios, VBE_SET_MODE, eax, 0
        invoke  AtExit, CloseScreen

        cmp     byte [VbeModeInfo+VBE_MODE_SPARE_PAGES], 0
        je      .map
        mov     dword [PageFlip], SCREEN_HEIGHT
.map:   mov     eax, DPMI_MAP_PHYSICAL
        mov     bx, [VbeModeInfo+VBE_MODE_ADDRESS+2]
        mov     cx, [VbeModeInfo+VBE_MODE_ADDRESS]
        mov     si, (2 * SCREEN_BYTES) >> 16
        mov     di, (2 * SCREEN_BYTES) & 0FFFFh
        int     31h
        jnc     .mapped
        invoke  Fail, `The DPMI host cannot map the frame buffer.\n`
.mapped:
        call    NearPointer
        mov     [FrameBuffer], eax
endproc

proc CloseScreen
        invoke  CallVideoBios, [DosVideoMode], 0, 0
endproc

; Copies the finished picture to the hidden page and shows that, so it never tears.
proc _CopyToScreen
        cmp     byte [SkipDrawing], 0
        jne     .return
        mov     ebx, [PageTop]
        xor     ebx, [PageFlip]
        mov     [PageTop], ebx
        imul    edi, ebx, SCREEN_PITCH
        add     edi, [FrameBuffer]
        mov     esi, [_ScreenBuf]
        mov     ecx, SCREEN_PIXELS
        rep movsd
        mov     [Real+RealRegisters.edx], ebx
        invoke  CallVideoBios, VBE_SET_DISPLAY_START, 0, 0
endproc
