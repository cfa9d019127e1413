; Loads and shows 256-colour PCX files, which all have the same palette.

PCX_MAGIC       equ 0801050Ah           ; ZSoft, version 5, run-length coded, 8 bits a pixel
PCX_LAST_COLUMN equ 8
PCX_LAST_ROW    equ 10
PCX_HEADER_SIZE equ 128
PCX_RUN         equ 0C0h                ; a byte from here up counts repeats of the next

CellBytes       equ CellWidth * CellHeight
ArrayBytes      equ CellBytes * NumFaces

; Indexes into PicFileOffsets
PIC_COMMANDS    equ 0
PIC_QUIT        equ 1
PIC_PAUSE       equ 2
PIC_NEW         equ 3
PIC_WIN         equ 4
PIC_GAME_OVER   equ 5
PIC_TITLE       equ 6
PIC_BACKDROP    equ 7
PIC_SHOOTER     equ 8                   ; and one more for each angle after the first

section .data

PicFileOffsets  dw .commands, .quit, .pause, .new, .win, .gameOver, .title, .backdrop
%assign n 0
%rep NumAngles
                dw .shooter%[n]
  %assign n n + 1
%endrep
.commands       db "COMMANDS.PCX", 0
.quit           db "QUIT.PCX", 0
.pause          db "PAUSE.PCX", 0
.new            db "NEW.PCX", 0
.win            db "WIN.PCX", 0
.gameOver       db "GAMEOVER.PCX", 0
.title          db "TITLE.PCX", 0
.backdrop       db "BACKDROP.PCX", 0
%assign n 0
%rep NumAngles
.shooter%[n]    db "AIM", "A" + n, ".PCX", 0
  %assign n n + 1
%endrep
%undef n

; By cell type. Type 3 is not used. A piece's file has both its halves, and its faces in a column.
PieceFiles      dw .wall, .back, .brick, .back
                dw .red, .red, .green, .green, .blue, .blue, .white, .white
.wall           db "WALL.PCX", 0
.back           db "BACK.PCX", 0
.brick          db "BRICK.PCX", 0
.red            db "RED.PCX", 0
.green          db "GREEN.PCX", 0
.blue           db "BLUE.PCX", 0
.white          db "WHITE.PCX", 0

PixelArrays     dw WALLarray, BACKarray, BRICKarray, BACKarray, REDLarray, REDRarray
                dw GREENLarray, GREENRarray, BLUELarray, BLUERarray, WHITELarray, WHITERarray

section .bss

WALLarray       resb ArrayBytes
BACKarray       resb ArrayBytes
BRICKarray      resb ArrayBytes
REDLarray       resb ArrayBytes
REDRarray       resb ArrayBytes
GREENLarray     resb ArrayBytes
GREENRarray     resb ArrayBytes
BLUELarray      resb ArrayBytes
BLUERarray      resb ArrayBytes
WHITELarray     resb ArrayBytes
WHITERarray     resb ArrayBytes

PicDisplayStart resw 1
PcxFile         resw 1                  ; a segment: the file that was read last
PcxLength       resw 1
Backdrop        resw 1                  ; a segment: the screen without the board's cells
Palette         resb PALETTE_BYTES

section .text

; LoadPictures: loads the palette, the backdrop and the pieces.
LoadPictures:
        pusha
        call    AllocSegment
        mov     [PcxFile], ax
        call    AllocSegment
        mov     [Backdrop], ax
        xor     bl, bl
.type:  call    LoadPixelArrays
        inc     bl
        cmp     bl, NumCellTypes
        jb      .type
        mov     bl, PIC_BACKDROP
        mov     word [PicDisplayStart], 0
        call    DisplayOnBackdrop
        call    UsePcxPalette
        popa
        ret

; LoadPixelArrays: fills the pixel array of one type of cell. It decodes into ScreenBuffer.
; In:  BL = type
LoadPixelArrays:
        pusha
        xor     si, si
        cmp     bl, REDL
        jb      .load
        test    bl, 1
        jz      .load
        mov     si, CellWidth           ; a right half
.load:  movzx   bx, bl
        shl     bx, 1
        mov     dx, [PieceFiles + bx]
        xor     di, di
        call    DrawPcx
        mov     di, [PixelArrays + bx]
        mov     cx, CellHeight * NumFaces
.row:   push    dword [es:si]
        pop     dword [di]
        push    dword [es:si + 4]
        pop     dword [di + 4]
        add     si, SCREEN_WIDTH
        add     di, CellWidth
        loop    .row
        popa
        ret

; DisplayPicture: draws a picture, and nothing outside its rectangle.
; In:  BL = index into PicFileOffsets, PicDisplayStart = screen address of its top left corner
DisplayPicture:
        pusha
        movzx   bx, bl
        shl     bx, 1
        mov     dx, [PicFileOffsets + bx]
        mov     di, [PicDisplayStart]
        call    DrawPcx
        popa
        ret

; DisplayOnBackdrop: the same, behind the board.
DisplayOnBackdrop:
        push    es
        mov     es, [Backdrop]
        call    DisplayPicture
        pop     es
        ret

; DrawPcx: reads a file of even width, and decodes it.
; In:  DX = file name, ES:DI = screen address
DrawPcx:
        pusha
        call    ReadPcx
        mov     si, PCX_HEADER_SIZE
        mov     dx, [fs:PCX_LAST_ROW]
        xor     cx, cx
.row:   mov     bx, di
        add     bx, [fs:PCX_LAST_COLUMN]
        push    di
.run:   mov     cl, 1
        fs lodsb
        cmp     al, PCX_RUN
        jb      .store
        mov     cl, al
        sub     cl, PCX_RUN
        fs lodsb
.store: rep stosb
        cmp     di, bx
        ja      .next
        cmp     si, [PcxLength]         ; a damaged file must not keep us here
        jb      .run
.next:  pop     di
        add     di, SCREEN_WIDTH
        dec     dx
        jns     .row
        popa
        ret

; ReadPcx: reads a file, or ends the program.
; In:  DX = file name
; Out: FS = PcxFile
ReadPcx:
        pusha
        push    es
        mov     es, [PcxFile]
        mov     fs, [PcxFile]
        xor     di, di
        mov     cx, 0FFFFh
        call    ReadFile
        mov     [PcxLength], cx
        cmp     cx, PCX_HEADER_SIZE + PALETTE_BYTES
        jb      BadFile
        cmp     dword [fs:0], PCX_MAGIC
        jne     BadFile
        pop     es
        popa
        ret

; UsePcxPalette: gives the VGA the palette at the end of the file that was read last.
UsePcxPalette:
        pusha
        mov     fs, [PcxFile]
        mov     si, [PcxLength]
        sub     si, PALETTE_BYTES
        xor     bx, bx
.level: fs lodsb
        shr     al, 2                   ; the VGA has six bits a channel
        mov     [Palette + bx], al
        inc     bx
        cmp     bx, PALETTE_BYTES
        jb      .level
        mov     si, Palette
        call    SetPalette
        popa
        ret
