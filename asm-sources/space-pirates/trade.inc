; Markets and the shipyard. Every deal takes the number of the goods or the upgrade.

FIRST_HOLD      equ 10                  ; tons
HOLD_STEP       equ 10
LOWEST_PERCENT  equ 55                  ; a planet's usual prices, against the average
HIGHEST_PERCENT equ 150
PRICE_STEP_SHIFT equ 6                  ; each ton moves the price by a 64th, and by 1 more
REPAIR_PRICE    equ 2                   ; for a point of hull
MISSILE_PRICE   equ 30
MAX_MISSILES    equ 20

struc Upgrade
        .Name           resd 1
        .Price          resd 1          ; of the first; the second costs twice that, and so on
        .Levels         resd 1
endstruc

        section .data
GoodsNames:     row "Ore", "Rum", "Spice", "Robots", "Gems"
AveragePrices:  dd  24,    45,    90,      170,      320

UpgradeTable:   row "Laser (Z)", 900, 1
                row "Bigger hold", 350, 3
                row "Armour", 400, 3
                row "Engine", 450, 3
UPGRADES        equ ($ - UpgradeTable) / Upgrade_size

        section .text
proc GenerateMarkets
        for_each esi, Markets, PLANETS, Market_size
        xor     ebx, ebx
.goods: random_below HIGHEST_PERCENT - LOWEST_PERCENT
        add     eax, LOWEST_PERCENT
        mul     dword [AveragePrices+ebx*4]
        mov     ecx, 100
        div     ecx
        mov     [esi+Market.Usual+ebx*4], eax
        mov     [esi+Market.Price+ebx*4], eax
        inc     ebx
        cmp     ebx, GOODS
        jb      .goods
        end_for
endproc

; While the player is away from a planet, its prices go half way back to the usual.
proc RecoverMarkets
        imul    edi, [Port], Market_size
        add     edi, Markets
        for_each esi, Markets, PLANETS, Market_size
        cmp     esi, edi
        je      .next
        mov     ecx, GOODS
.goods: mov     eax, [esi+Market.Usual+ecx*4-4]
        add     eax, [esi+Market.Price+ecx*4-4]
        shr     eax, 1
        mov     [esi+Market.Price+ecx*4-4], eax
        loop    .goods
.next:  end_for
endproc

; Returns the address of the port's price for some goods.
proc PriceAddress, goods
        imul    eax, [Port], Market_size
        mov     ecx, [ebp+.goods]
        lea     eax, [Markets+eax+Market.Price+ecx*4]
endproc

proc HoldSize
        imul    eax, [HoldLevel], HOLD_STEP
        add     eax, FIRST_HOLD
endproc

proc CargoAboard
        xor     eax, eax
        for_each esi, Hold, GOODS, 4
        add     eax, [esi]
        end_for
endproc

proc RoomInHold
        call    CargoAboard
        mov     ebx, eax
        call    HoldSize
        sub     eax, ebx
endproc

proc Refuse, reason
        play    RefusalSound
        invoke  Announce, [ebp+.reason]
endproc

; Takes a sum if the player has it. Returns 1 if so, or else 0.
proc Pay, sum
        mov     eax, [Doubloons]
        sub     eax, [ebp+.sum]
        jl      .poor
        mov     [Doubloons], eax
        play    CoinSound
        mov     eax, 1
        jmp     .return
.poor:  invoke  Refuse, "No coin, no deal."
        xor     eax, eax
endproc

; Buying drives the price up.
proc BuyGoods, goods
        call    RoomInHold
        test    eax, eax
        jg      .pay
        invoke  Refuse, "Your hold is full."
        jmp     .return
.pay:   mov     ebx, [ebp+.goods]
        invoke  PriceAddress, ebx
        mov     esi, eax
        invoke  Pay, [esi]
        test    eax, eax
        jz      .return
        inc     dword [Hold+ebx*4]
        invoke  Announce, `%s for %d.\nA fine choice.`, [GoodsNames+ebx*4], [esi]
        mov     eax, [esi]
        shr     eax, PRICE_STEP_SHIFT
        inc     eax
        add     [esi], eax
endproc

; Selling drives it down first, so nothing is gained by buying and selling in one place.
proc SellGoods, goods
        mov     ebx, [ebp+.goods]
        cmp     dword [Hold+ebx*4], 0
        jne     .sell
        invoke  Refuse, "You have none aboard."
        jmp     .return
.sell:  dec     dword [Hold+ebx*4]
        invoke  PriceAddress, ebx
        mov     ecx, [eax]
        mov     edx, ecx
        shr     edx, PRICE_STEP_SHIFT
        sub     ecx, edx
        dec     ecx
        clamp   ecx, 1, [eax]
        mov     [eax], ecx
        add     [Doubloons], ecx
        play    CoinSound
        invoke  Announce, `%d for that,\nand no questions asked.`, ecx
endproc

proc RepairCost
        call    FullHull
        sub     eax, [OurShip+Object.Hull]
        imul    eax, REPAIR_PRICE
endproc

; Mends as much of the hull as the player can pay for.
proc BuyRepairs
        call    RepairCost
        test    eax, eax
        jnz     .mend
        invoke  Refuse, "Not a scratch on her."
        jmp     .return
.mend:  mov     ebx, [Doubloons]
        clamp   ebx, REPAIR_PRICE, eax
        mov     eax, ebx
        xor     edx, edx
        mov     ecx, REPAIR_PRICE
        div     ecx
        sub     ebx, edx
        mov     edi, eax                ; points of hull
        invoke  Pay, ebx
        test    eax, eax
        jz      .return
        add     [OurShip+Object.Hull], edi
        invoke  Announce, "We have patched her up."
endproc

proc BuyMissile
        cmp     dword [Missiles], MAX_MISSILES
        jb      .pay
        invoke  Refuse, "Your racks are full."
        jmp     .return
.pay:   invoke  Pay, MISSILE_PRICE
        add     [Missiles], eax
endproc

; Returns the price of an upgrade's next level, or 0 if there is none.
proc UpgradePrice, upgrade
        mov     ecx, [ebp+.upgrade]
        imul    esi, ecx, Upgrade_size
        mov     ecx, [Upgrades+ecx*4]
        xor     eax, eax
        cmp     ecx, [UpgradeTable+esi+Upgrade.Levels]
        jae     .return
        lea     eax, [ecx+1]
        imul    eax, [UpgradeTable+esi+Upgrade.Price]
endproc

proc BuyUpgrade, upgrade
        invoke  UpgradePrice, [ebp+.upgrade]
        test    eax, eax
        jnz     .pay
        invoke  Refuse, "You have the best there is."
        jmp     .return
.pay:   invoke  Pay, eax
        test    eax, eax
        jz      .return
        mov     ecx, [ebp+.upgrade]
        inc     dword [Upgrades+ecx*4]
        call    FullHull
        mov     [OurShip+Object.Hull], eax
        invoke  Announce, `Fitted, and we mended\nyour hull for nothing.`
endproc
