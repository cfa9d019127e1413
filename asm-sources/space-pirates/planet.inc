; Planet mode: the port's screen, where each row is a deal.

NAME_X          equ 250                 ; columns
PRICE_X         equ 410
AVERAGE_X       equ 460
ABOARD_X        equ 512
BUY_X           equ 522
SELL_X          equ 574
BUTTON_WIDTH    equ 48
SPEAKER_X       equ 118
DEAL_HEIGHT     equ 24
DEALS_TOP       equ 68
OFFER_TOP       equ 388

struc Deal
        .Draw           resd 1          ; takes the argument and the row's y
        .Buy            resd 1          ; these take the argument
        .Sell           resd 1
        .Argument       resd 1
endstruc

        section .data
Deals:          dd DrawJob, AcceptMission, 0, 0
  %assign number 0
  %rep GOODS
                dd DrawGoods, BuyGoods, SellGoods, number
    %assign number number + 1
  %endrep
                dd DrawRepairs, BuyRepairs, 0, 0
                dd DrawMissiles, BuyMissile, 0, 0
  %assign number 0
  %rep UPGRADES
                dd DrawUpgrade, BuyUpgrade, 0, number
    %assign number number + 1
  %endrep
  %undef number
                dd DrawLaunch, Launch, 0, 0
DEAL_COUNT      equ ($ - Deals) / Deal_size

DealList        dd 0, DEAL_COUNT, NAME_X - 6, SELL_X + BUTTON_WIDTH + 4, DEALS_TOP, DEAL_HEIGHT

Greetings:      row `Welcome home, captain.\nBuy what shows green,\nand sell where it is red.`
                row `Mind the lava.\nCracked asteroids\noften hold ore.`
                row `Fresh air is free.\nAll else has its price.`
                row `Traders carry fat crates,\nbut the navy has\na long memory.`
                row `Raiders drop doubloons.\nYou only have to\nask them firmly.`
                row `A missile finds\nits own way.\nPress X and see.`
                row `Our lasers bite twice\nas hard as any gun.`
                row `Shut the hatch,\nyou are letting\nthe cold out.`
                row `They say a galleon\nsails with ten thousand\ndoubloons aboard.`

        section .text
proc PlanetLoop
        invoke  PlayTune, ShantyTune, 1
        mov     eax, [Port]
        invoke  Announce, [Greetings+eax*4]
        call    RecoverMarkets
        call    AdvanceMission
        mov     dword [DealList+List.Selection], 0
        call    ResetFrames
.show:  call    DrawPort
        invoke  ChooseFromList, DealList
        invoke  ObeyInPort, eax
        test    dword [GameFlags], MODE_PLANET
        jnz     .show
endproc

proc ObeyInPort, input
        imul    esi, [DealList+List.Selection], Deal_size
        add     esi, Deals
        mov     eax, [ebp+.input]
        mov     ecx, Launch
        cmp     eax, KEY_ESC
        je      .deal
        mov     ecx, [esi+Deal.Sell]
        cmp     eax, KEY_LEFT
        je      .deal
        cmp     eax, CLICKED
        jne     .key
        cmp     word [MouseX], SELL_X
        jae     .deal
        cmp     word [MouseX], BUY_X
        jae     .buy
.key:   cmp     eax, KEY_RIGHT
        je      .buy
        cmp     eax, KEY_ENTER
        jne     .return
.buy:   mov     ecx, [esi+Deal.Buy]
.deal:  jecxz   .return
        invoke  ecx, [esi+Deal.Argument]
endproc

; Puts the ship in orbit, on the side of its destination and facing it.
proc Launch
        planet_at esi, [Port]
        planet_at edi, [Destination]
        invoke  BearingOf, esi, edi
        mov     [OurShip+Object.Angle], eax
        invoke  VectorOf, eax, ORBIT
        add     eax, [esi+Object.X]
        add     edx, [esi+Object.Y]
        invoke  PlaceObject, OurShip, eax, edx
        mov     dword [OurShip+Object.VelX], 0
        mov     dword [OurShip+Object.VelY], 0
        call    WaylayCourier
        mov     dword [MessageTimer], 0
        mov     dword [GameFlags], MODE_SPACE
endproc

proc DrawPort
        invoke  DrawFrame, CopyRow, PortPic, 0, 0, 0
        mov     ebx, [Port]
        invoke  DrawText, Heading, SPEAKER_X, 10, [PlaceNames+ebx*4]
        invoke  DrawCentred, BlendRow, PlanetPic, ebx, SPEAKER_X, 136
        invoke  DrawText, GoldText, SPEAKER_X, 342, "%s", Message
        invoke  DrawText, PlainText, 435, 16, "Right or Enter: buy     Left: sell     Esc: launch"
        invoke  DrawText, RightText, PRICE_X, DEALS_TOP - 22, "Price"
        invoke  DrawText, RightText, AVERAGE_X, DEALS_TOP - 22, "Mean"
        invoke  DrawText, RightText, ABOARD_X, DEALS_TOP - 22, "Have"
        invoke  HighlightSelection, DealList
        mov     edi, DEALS_TOP + 3
        for_each esi, Deals, DEAL_COUNT, Deal_size
        invoke  [esi+Deal.Draw], [esi+Deal.Argument], edi
        add     edi, DEAL_HEIGHT
        end_for
        call    _DrawStatusBarToBuffer
        call    ShowWithPointer
endproc

proc DrawButton, x, y, label
        mov     eax, [ebp+.y]
        dec     eax
        invoke  DrawFrame, BlendRow, ButtonPic, 0, [ebp+.x], eax
        add     dword [ebp+.x], BUTTON_WIDTH / 2
        invoke  DrawText, PlainText, [ebp+.x], [ebp+.y], [ebp+.label]
endproc

; Draws something that can be bought, unless its price is 0.
proc DrawWares, y, name, priceStyle, price, owned
        invoke  DrawText, LeftText, NAME_X, [ebp+.y], [ebp+.name]
        invoke  DrawText, RightText, ABOARD_X, [ebp+.y], "%d", [ebp+.owned]
        cmp     dword [ebp+.price], 0
        je      .return
        invoke  DrawText, [ebp+.priceStyle], PRICE_X, [ebp+.y], "%d", [ebp+.price]
        invoke  DrawButton, BUY_X, [ebp+.y], "Buy"
endproc

proc DrawGoods, goods, y
        mov     ebx, [ebp+.goods]
        invoke  PriceAddress, ebx
        mov     eax, [eax]
        mov     ecx, CheapText
        cmp     eax, [AveragePrices+ebx*4]
        jb      .draw
        mov     ecx, RightText
        je      .draw
        mov     ecx, DearText
.draw:  invoke  DrawWares, [ebp+.y], [GoodsNames+ebx*4], ecx, eax, [Hold+ebx*4]
        invoke  DrawText, RightText, AVERAGE_X, [ebp+.y], "%d", [AveragePrices+ebx*4]
        invoke  DrawButton, SELL_X, [ebp+.y], "Sell"
endproc

proc DrawRepairs, argument, y
        call    RepairCost
        invoke  DrawWares, [ebp+.y], "Hull repairs", RightText, eax, [OurShip+Object.Hull]
endproc

proc DrawMissiles, argument, y
        invoke  DrawWares, [ebp+.y], "Missile (X)", RightText, MISSILE_PRICE, [Missiles]
endproc

proc DrawUpgrade, upgrade, y
        mov     ebx, [ebp+.upgrade]
        invoke  UpgradePrice, ebx
        imul    ecx, ebx, Upgrade_size
        invoke  DrawWares, [ebp+.y], [UpgradeTable+ecx+Upgrade.Name], RightText, \
                eax, [Upgrades+ebx*4]
endproc

proc DrawLaunch, argument, y
        invoke  DrawText, LeftText, NAME_X, [ebp+.y], "Launch"
        invoke  DrawButton, BUY_X, [ebp+.y], "Go"
endproc

proc DrawJob, argument, y
        cmp     dword [MissionStage], NO_MISSION
        je      .offer
        invoke  DrawText, LeftText, NAME_X, [ebp+.y], "Your job pays %d", [MissionReward]
        invoke  DrawObjective, NAME_X, OFFER_TOP + 12
        jmp     .return
.offer: invoke  DrawText, LeftText, NAME_X, [ebp+.y], "A job that pays %d", [MissionReward]
        invoke  DrawButton, BUY_X, [ebp+.y], "Take"
        mov     eax, [MissionParcel]
        mov     ecx, [MissionFrom]
        mov     edx, [MissionTo]
        invoke  DrawText, LeftText, NAME_X, OFFER_TOP + 4, \
                `The job: pick up %s\non %s, and deliver it to %s.`, \
                [Parcels+eax*4], [PlaceNames+ecx*4], [PlaceNames+edx*4]
endproc
