; The computer's play. It picks a goal, walks its cursor there a cell at a time, and presses
; its action key, as a person would. Its skill is only how quickly it does so.

MAX_MARGIN      equ 5                   ; the widest ring it plans, in cells from a castle
GAP_COST        equ 10                  ; a missing wall outweighs this many cells of land
ROOMY_AREA      equ 35                  ; a ring this large has room for cannons
CRAMPED_COST    equ 200
GAP_SCORE       equ 100                 ; what it thinks of a square that fills a gap,
INSIDE_SCORE    equ -20                 ;   and of one that wastes land inside the ring
NO_PLAN         equ 7FFFFFFFh

struc Skill
        .Name           resd 1
        .StepFrames     resd 1          ; for each move of the cursor
        .ThinkFrames    resd 1          ; after each action
endstruc

struc Ring                              ; a rectangle of wall, in cells
        .Left           resd 1
        .Top            resd 1
        .Right          resd 1
        .Bottom         resd 1
endstruc

        section .data
Skills:         row "Squire", 6, 32
                row "Knight", 4, 18
                row "King", 2, 10
SKILL_COUNT     equ ($ - Skills) / Skill_size

        section .bss
Trial           resb Ring_size
Plan            resb Ring_size          ; the cheapest ring so far
PlanCost        resd 1

        section .text
proc PlayComputer, player
        mov     esi, [ebp+.player]
        imul    edi, [SkillChoice], Skill_size
        dec     dword [esi+Player.Delay]
        jg      .return
        copy    [esi+Player.Delay], [Skills+edi+Skill.StepFrames]
        cmp     dword [esi+Player.ToPlace], 0
        je      .return
        cmp     dword [esi+Player.HasGoal], 0
        jne     .pursue
        copy    [esi+Player.GoalBlock], [esi+Player.Block]
        copy    [esi+Player.Delay], [Skills+edi+Skill.ThinkFrames]
        mov     eax, [_Phase]
        invoke  [eax+Phase.Plan], esi
        jmp     .return

.pursue:
        mov     eax, [esi+Player.GoalBlock]
        cmp     eax, [esi+Player.Block]
        je      .walk
        invoke  TurnBlock, esi
        jmp     .return
.walk:  mov     ecx, [esi+Player.GoalX]
        mov     edx, [esi+Player.GoalY]
        sub     ecx, [esi+Player.X]
        sub     edx, [esi+Player.Y]
        mov     eax, ecx
        or      eax, edx
        jz      .arrived
        clamp   ecx, -1, 1
        clamp   edx, -1, 1
        invoke  MoveCursor, esi, ecx, edx
        jmp     .return
.arrived:
        mov     dword [esi+Player.HasGoal], 0
        invoke  Act, esi
endproc

proc SetGoal, player, cell
        mov     esi, [ebp+.player]
        mov     edi, [ebp+.cell]
        mov     dword [esi+Player.HasGoal], 1
        movzx   eax, byte [edi+Cell.X]
        mov     [esi+Player.GoalX], eax
        movzx   eax, byte [edi+Cell.Y]
        mov     [esi+Player.GoalY], eax
endproc

proc PlanCastle, player
        mov     esi, [ebp+.player]
        random_below 12
        lea     ebx, [eax+1]
.skip:  invoke  NextCastle, esi, 1
        dec     ebx
        jnz     .skip
        invoke  SetGoal, esi, [esi+Player.Home]
endproc

; The site that the game offers packs the cannons tightly, so take it.
proc PlanCannon, player
        invoke  FindCannonSite, [ebp+.player]
        invoke  SetGoal, [ebp+.player], eax
endproc

; Aims at one of the foe's walls or cannons, each as likely as any other.
proc PlanShot, player
        mov     esi, [ebp+.player]
        invoke  ReadyCannon, esi
        test    eax, eax
        jz      .return
        mov     esi, [esi+Player.Foe]
        xor     ebx, ebx                ; the nth candidate replaces the goal one time in n
        for_each_cell edi
        cmp     byte [edi+Cell.Object], WALL
        je      .candidate
        cmp     byte [edi+Cell.Object], CANNON
        jne     .next
.candidate:
        unless_owned_next edi, esi
        inc     ebx
        random_below ebx
        test    eax, eax
        jnz     .next
        invoke  SetGoal, [ebp+.player], edi
.next:  end_for
endproc

; Finds the cheapest ring around a castle that is not yet enclosed, and the place for the
; block in hand that does most for that ring.
proc PlanBlock, player
        mov     esi, [ebp+.player]
        mov     dword [PlanCost], NO_PLAN
        for_each_cell edi
        cmp     byte [edi+Cell.Object], CASTLE
        jne     .next
        unless_owned_next edi, esi
        cmp     byte [edi+Cell.Enclosed], 0
        jne     .next
        invoke  TryRings, esi, edi
.next:  end_for
        cmp     dword [PlanCost], NO_PLAN
        je      .return
        invoke  FitBlock, esi
endproc

; Tries every ring whose sides are 1 to MAX_MARGIN cells from a castle. The four margins
; are the digits of a counter in base MAX_MARGIN.
proc TryRings, player, castle
        mov     esi, [ebp+.castle]
        mov     ebx, MAX_MARGIN * MAX_MARGIN * MAX_MARGIN * MAX_MARGIN - 1
.ring:  mov     eax, ebx
        xor     edi, edi                ; left, top, right, bottom
.side:  xor     edx, edx
        mov     ecx, MAX_MARGIN
        div     ecx
        add     edx, 2                  ; beyond the castle's second cell
        cmp     edi, 2
        jae     .place
        neg     edx                     ; or before its first
        inc     edx
.place: mov     ecx, edi
        and     ecx, 1
        movzx   ecx, byte [esi+Cell.X+ecx]
        add     edx, ecx
        mov     [Trial+edi*4], edx
        inc     edi
        cmp     edi, 4
        jb      .side

        invoke  CostOfTrial, [ebp+.player]
        cmp     eax, [PlanCost]
        jge     .next
        mov     [PlanCost], eax
        for_each edi, Trial, 4, 4
        copy    [edi-Trial+Plan], [edi]
        end_for
.next:  dec     ebx
        jns     .ring
endproc

; Counts the gaps in ESI cells from EDI on, a number of bytes apart, into EBX.
; Goes to .blocked if one of the cells cannot become a wall.
%macro count_gaps 1
%%cell: cmp     byte [edi+Cell.Object], WALL
        ja      .blocked
        adc     ebx, 0                  ; the free kinds are those below WALL
        add     edi, %1
        dec     esi
        jnz     %%cell
%endmacro

; Returns the cost of the ring in Trial, or NO_PLAN if it cannot be built.
proc CostOfTrial, player
        cell_at [Trial+Ring.Right], [Trial+Ring.Bottom]
        cmp     eax, OffMap
        je      .blocked
        cell_at [Trial+Ring.Left], [Trial+Ring.Top]
        cmp     eax, OffMap
        je      .blocked
        mov     edi, eax
        neg     ecx
        neg     edx
        add     ecx, [Trial+Ring.Right]
        add     edx, [Trial+Ring.Bottom]
        xor     ebx, ebx
        mov     esi, ecx                ; walk round it, clockwise
        count_gaps Cell_size
        mov     esi, edx
        count_gaps ROW_BYTES
        mov     esi, ecx
        count_gaps -Cell_size
        mov     esi, edx
        count_gaps -ROW_BYTES
        imul    eax, ebx, GAP_COST
        imul    ecx, edx
        sub     eax, ecx
        cmp     ecx, ROOMY_AREA
        jae     .return
        mov     esi, [ebp+.player]      ; a cramped ring is only for saving the match
        imul    ecx, [esi+Player.Castles], CRAMPED_COST
        add     eax, ecx
        jmp     .return
.blocked:
        mov     eax, NO_PLAN
endproc

; Sets the goal to the best place and turn for the block, in or near the planned ring.
proc FitBlock, player
        locals  block, turns, best, x, y
        mov     esi, [ebp+.player]
        copy    [ebp+.block], [esi+Player.Block]
        mov     dword [ebp+.turns], 4
        mov     dword [ebp+.best], -NO_PLAN
.turn:  for_each_cell edi
        unless_owned_next edi, esi
        movzx   eax, byte [edi+Cell.X]
        mov     [ebp+.x], eax
        movzx   eax, byte [edi+Cell.Y]
        mov     [ebp+.y], eax
        invoke  _BlockInRegion, [ebp+.x], [ebp+.y], [ebp+.block]
        test    eax, eax
        jz      .next
        invoke  ScorePlacing, [ebp+.x], [ebp+.y], [ebp+.block]
        mov     ecx, [ebp+.x]           ; of two equal places, prefer the nearer
        mov     edx, [ebp+.y]
        sub     ecx, [esi+Player.X]
        sub     edx, [esi+Player.Y]
        absolute_value ecx
        absolute_value edx
        sub     eax, ecx
        sub     eax, edx
        cmp     eax, [ebp+.best]
        jle     .next
        mov     [ebp+.best], eax
        copy    [esi+Player.GoalBlock], [ebp+.block]
        invoke  SetGoal, esi, edi
.next:  end_for
        invoke  RotateBlock, [ebp+.block]
        mov     [ebp+.block], eax
        dec     dword [ebp+.turns]
        jnz     .turn
endproc

proc ScorePlacing, x, y, block
        xor     edi, edi
        for_each_square [ebp+.block], [ebp+.x], [ebp+.y]
        call    CellAt
        cmp     byte [eax+Cell.Enclosed], 0
        jne     .inside
        mov     eax, ecx                ; each product is 0 on a side of the ring,
        sub     eax, [Plan+Ring.Left]   ;   negative between two sides, and positive beyond
        sub     ecx, [Plan+Ring.Right]
        imul    ecx, eax
        mov     eax, edx
        sub     eax, [Plan+Ring.Top]
        sub     edx, [Plan+Ring.Bottom]
        imul    edx, eax
        cmp     ecx, edx
        jge     .larger
        mov     ecx, edx
.larger:
        test    ecx, ecx
        jg      .scored
        jl      .inside
        add     edi, GAP_SCORE
        jmp     .scored
.inside:
        add     edi, INSIDE_SCORE
.scored:
        end_for_each_square
        mov     eax, edi
endproc
