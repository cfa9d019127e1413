; The game's pictures, styles of text and sounds. Where a picture comes in both colours,
; the red frames are first.

        section .data
FirstPicture:
        image   TitleImage, "TITLE.TGA"
        image   BannerImage, "BANNER.TGA"
        image   _TerrainOff, "LAND1.TGA"        ; each match loads its own in this place
        image   RippleImage, "RIPPLE.TGA"
        image   RegionImage, "REGION.TGA"
        image   _FlatCastleOff, "FCASTLE.TGA"   ; red, blue, nobody's
        image   _BattleCastleOff, "BCASTLE.TGA"
        image   FlagImage, "FLAG.TGA"
        image   _FlatCannonOff, "FCANNON.TGA"
        image   _BattleCannonOff, "BCANNON.TGA" ; a frame for each direction
        image   _DestroyedCannonOff, "WRECK.TGA"
        image   _FlatWallOff, "FWALL.TGA"       ; a frame for each set of neighbours
        image   _BattleWallOff, "BWALL.TGA"
        image   _RubblesOff, "RUBBLE.TGA"
        image   ChooserImage, "CHOOSER.TGA"
        image   RedCursorImage, "RCURSOR.TGA"
        image   BlueCursorImage, "BCURSOR.TGA"
        image   _InvalidCannonOff, "XCURSOR.TGA"
        image   RedBlockImage, "RBLOCK.TGA"
        image   BlueBlockImage, "BBLOCK.TGA"
        image   _InvalidBlockOff, "XBLOCK.TGA"
        image   SightImage, "SIGHT.TGA"         ; ready and not ready, for each side
        image   BallImage, "BALL.TGA"           ; a shadow, then ever larger balls
        image   BlastImage, "BLAST.TGA"         ; fire, then a splash
        image   _StatusBarOff, "STATUS.TGA"
        image   _BigNumFontOff, "BIGNUM.TGA"
        image   _SmallNumFontOff, "REDNUM.TGA"
        image   _BlueNumFontOff, "BLUENUM.TGA"
        image   SmallFont, "SMALL.TGA"
        image   LargeFont, "LARGE.TGA"
EndOfPictures:

        text_style PlainText, SmallFont, 0FFFFF4DCh, ALIGN_CENTRE
        text_style PageText, SmallFont, 0FFFFF4DCh, ALIGN_LEFT
        text_style RedText, SmallFont, 0FFFF9080h, ALIGN_CENTRE
        text_style BlueText, SmallFont, 0FF90C0FFh, ALIGN_CENTRE
        text_style ItemText, LargeFont, 0FFD0C8C0h, ALIGN_CENTRE
        text_style Heading, LargeFont, 0FFFFD860h, ALIGN_CENTRE

FirstSound:
        sound   MenuTune, "MENU.WAV"
        sound   BuildTune, "BUILD.WAV"
        sound   BattleTune, "BATTLE.WAV"
        sound   VictoryTune, "VICTORY.WAV"
        sound   FireSound, "FIRE.WAV"
        sound   BlastSound, "BLAST.WAV"
        sound   SplashSound, "SPLASH.WAV"
        sound   PlaceSound, "PLACE.WAV"
        sound   InvalidSound, "INVALID.WAV"
        sound   ClaimSound, "CLAIM.WAV"
        sound   TickSound, "TICK.WAV"
EndOfSounds:
