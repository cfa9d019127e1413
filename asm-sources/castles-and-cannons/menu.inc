; The menu, and the pages of instructions and credits.

MENU_TOP        equ 176
MENU_STEP       equ 34
PAGE_COLOUR     equ 0FF241830h
PAGE_LEFT       equ 60
PAGE_TOP        equ 120

struc MenuItem
        .Label          resd 1          ; a template, with room for the value of a setting
        .Routine        resd 1          ; what Enter does, or for a setting, what gives its value
        .Setting        resd 1          ; the variable that Enter, Left and Right change, or 0
        .Choices        resd 1
endstruc

        section .data
RoundCounts     dd 3, 5, 8
RoundsChoice    dd 1
SkillChoice     dd 0
BattlefieldChoice dd 0

MenuItems:
        row     "Play the computer", PlayAlone, 0, 0
        row     "Two players", PlayTogether, 0, 0
        row     "Computer: %s", SkillName, SkillChoice, SKILL_COUNT
        row     "Field: %s", BattlefieldName, BattlefieldChoice, BATTLEFIELD_COUNT
        row     "Rounds: %d", RoundCount, RoundsChoice, 3
        row     "Instructions", ShowInstructions, 0, 0
        row     "Credits", ShowCredits, 0, 0
        row     "Quit", 0, 0, 0
MENU_ITEMS      equ ($ - MenuItems) / MenuItem_size

        section .bss
Selection       resd 1

        section .text
proc RunMenu
        invoke  PlayTune, MenuTune, 1
.show:  call    DrawMenu
        call    WaitForKey
        mov     ebx, eax
        invoke  StepByKey, Selection, MENU_ITEMS, ebx, KEY_UP, KEY_DOWN
        imul    esi, [Selection], MenuItem_size
        add     esi, MenuItems
        cmp     ebx, KEY_ESC
        je      .return
        cmp     dword [esi+MenuItem.Setting], 0
        je      .command
        invoke  StepByKey, [esi+MenuItem.Setting], [esi+MenuItem.Choices], ebx, KEY_LEFT, KEY_RIGHT
        invoke  StepByKey, [esi+MenuItem.Setting], [esi+MenuItem.Choices], ebx, 0, KEY_ENTER
        jmp     .show
.command:
        cmp     ebx, KEY_ENTER
        jne     .show
        mov     ecx, [esi+MenuItem.Routine]
        test    ecx, ecx
        jz      .return
        call    ecx
        jmp     .show
endproc

proc DrawMenu
        call    ResetFrames
        invoke  CopyScreenful, [_ScreenBuf], [TitleImage]
        xor     ebx, ebx
        mov     edi, MENU_TOP
        for_each esi, MenuItems, MENU_ITEMS, MenuItem_size
        cmp     dword [esi+MenuItem.Setting], 0
        je      .style
        call    [esi+MenuItem.Routine]
.style: mov     ecx, ItemText
        cmp     ebx, [Selection]
        jne     .write
        push    eax
        invoke  FillBox, 180, edi, 280, 30, 0C0882018h
        pop     eax
        mov     ecx, Heading
.write: invoke  DrawText, ecx, SCREEN_WIDTH / 2, edi, [esi+MenuItem.Label], eax
        inc     ebx
        add     edi, MENU_STEP
        end_for
        call    _CopyToScreen
endproc

proc SkillName
        imul    eax, [SkillChoice], Skill_size
        mov     eax, [Skills+eax+Skill.Name]
endproc

proc BattlefieldName
        imul    eax, [BattlefieldChoice], Battlefield_size
        mov     eax, [Battlefields+eax+Battlefield.Name]
endproc

proc RoundCount
        mov     eax, [RoundsChoice]
        mov     eax, [RoundCounts+eax*4]
endproc

proc PlayAlone
        invoke  PlayMatch, 1
        invoke  PlayTune, MenuTune, 1
endproc

proc PlayTogether
        invoke  PlayMatch, 0
        invoke  PlayTune, MenuTune, 1
endproc

proc ShowPage, title, text
        invoke  _ClearBuffer, [_ScreenBuf], SCREEN_WIDTH, SCREEN_HEIGHT, PAGE_COLOUR
        invoke  DrawPicture, [_ScreenBuf], BannerImage, 0, 0, 8
        invoke  DrawPicture, [_ScreenBuf], _BattleCastleOff, BLUE, 30, 24
        invoke  DrawPicture, [_ScreenBuf], _BattleCastleOff, RED, 578, 24
        invoke  DrawText, Heading, SCREEN_WIDTH / 2, 36, [ebp+.title]
        invoke  DrawText, PageText, PAGE_LEFT, PAGE_TOP, [ebp+.text]
        invoke  DrawText, PlainText, SCREEN_WIDTH / 2, 450, "Press any key"
        call    _CopyToScreen
        call    WaitForKey
endproc

proc ShowInstructions
        invoke  ShowPage, "How to play", RulesPage
endproc

proc ShowCredits
        invoke  ShowPage, "Credits", CreditsPage
endproc

        section .strings
RulesPage:
        db      `Choose a castle. Then each round has three phases.\n\n`
        db      `Deploy: place cannons inside your walls. You get three at first,\n`
        db      `     and later one more than you have walled castles.\n`
        db      `Battle: aim and fire. One hit fells a wall, and three a cannon.\n`
        db      `     Only cannons inside your walls can fire.\n`
        db      `Rebuild: rotate and place blocks to close your walls, corners too.\n`
        db      `     Wall in more castles and more land if you can.\n\n`
        db      `End a round with no walled castle, and you lose.\n`
        db      `After the last round, the larger territory wins.\n\n`
        db      `Red, on the right: arrows move, P or Enter acts, [ or Space rotates.\n`
        db      `Blue, on the left: R, F, D and G move, Q acts, A rotates.\n`
        db      `Esc gives up the match.`, 0
CreditsPage:
        db      `Castles & Cannons was designed by students of ECE 291\n`
        db      `at the University of Illinois, among them\n\n`
        db      `          Ki Chung\n          Seunghoon Kim\n          Gihyun Ko\n\n`
        db      `This is a new program, written after their write-up,\n`
        db      `with its own art and music.`, 0
