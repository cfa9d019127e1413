; The game's pictures, styles of text, sounds and names.

GOLD            equ 0FFFFD860h

        section .data
FirstPicture:
        image   TitlePic, "TITLE.TGA"
        image   PortPic, "PORT.TGA"
        image   NebulaPic, "NEBULA.TGA"
        image   StarPic, "STAR.TGA"
        image   PlanetPic, "PLANET.TGA"         ; a frame for each planet
        image   GlobePic, "GLOBE.TGA"           ; the same, small, for the chart
        image   PlayerPic, "PLAYER.TGA"         ; these have a frame for each direction
        image   RaiderPic, "RAIDER.TGA"
        image   TraderPic, "TRADER.TGA"
        image   NavyPic, "NAVY.TGA"
        image   GalleonPic, "GALLEON.TGA"
        image   AsteroidPic, "ASTEROID.TGA"
        image   RockPic, "ROCK.TGA"
        image   LaserPic, "LASER.TGA"
        image   MissilePic, "MISSILE.TGA"
        image   CoinPic, "COIN.TGA"
        image   CratePic, "CRATE.TGA"
        image   ArrowPic, "ARROW.TGA"
        image   BulletPic, "BULLET.TGA"
        image   PlasmaPic, "PLASMA.TGA"
        image   SparesPic, "SPARES.TGA"
        image   TreasurePic, "TREASURE.TGA"
        image   FlamePic, "FLAME.TGA"
        image   SparkPic, "SPARK.TGA"
        image   BlastPic, "BLAST.TGA"
        image   RadarPic, "RADAR.TGA"
        image   OverlayPic, "RADAR.TGA"         ; a second copy, on which blips are drawn
        image   PanelPic, "PANEL.TGA"
        image   ButtonPic, "BUTTON.TGA"
        image   PointerPic, "POINTER.TGA"
        image   SmallFont, "SMALL.TGA"
        image   LargeFont, "LARGE.TGA"
EndOfPictures:

        text_style LeftText, SmallFont, 0FFD8E4FFh, ALIGN_LEFT
        text_style PlainText, SmallFont, 0FFD8E4FFh, ALIGN_CENTRE
        text_style RightText, SmallFont, 0FFD8E4FFh, ALIGN_RIGHT
        text_style GoldText, SmallFont, GOLD, ALIGN_CENTRE
        text_style CheapText, SmallFont, 0FF70FF90h, ALIGN_RIGHT
        text_style DearText, SmallFont, 0FFFF9070h, ALIGN_RIGHT
        text_style ItemText, LargeFont, 0FFD8E4FFh, ALIGN_CENTRE
        text_style DeadText, LargeFont, 0FF606880h, ALIGN_CENTRE
        text_style Heading, LargeFont, GOLD, ALIGN_CENTRE

FirstSound:
        sound   ShantyTune, "SHANTY.WAV"
        sound   VoyageTune, "VOYAGE.WAV"
        sound   GunSound, "GUN.WAV"
        sound   LaserSound, "LASER.WAV"
        sound   MissileSound, "MISSILE.WAV"
        sound   BlastSound, "BLAST.WAV"
        sound   BumpSound, "BUMP.WAV"
        sound   CoinSound, "COIN.WAV"
        sound   RefusalSound, "REFUSAL.WAV"
        sound   FanfareSound, "FANFARE.WAV"
EndOfSounds:

PlaceNames:     row "Tortuga Nova", "Cinder", "Verdance", "Old Brine", "Halo", "Rustfall"
                row "Glimmer", "Frosthold", "Mirage", "Treasure galleon"
