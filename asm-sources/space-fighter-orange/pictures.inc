; The game's pictures, and its styles of text.

        section .data
FirstPicture:
        image   IntroPic, "INTRO.TGA"
        image   CreditsPic, "CREDITS.TGA"
        image   WinPic, "WIN.TGA"
        image   GameOverPic, "GAMEOVER.TGA"
        image   LoadingPic, "LOADING.TGA"
        image   ShieldPanelPic, "SPANEL.TGA"
        image   LifePanelPic, "LPANEL.TGA"
        image   ShieldBarPic, "SHIELD.TGA"
        image   LifeBarPic, "LIFE.TGA"
        image   DigitsPic, "DIGITS.TGA"
        image   ShipPic, "SHIP.TGA"
        image   ExhaustPic, "EXHAUST.TGA"
        image   ShipShieldPic, "BUBBLE.TGA"
        image   LifeDrainPic, "DRAIN.TGA"
        image   ScoutPic, "SCOUT.TGA"
        image   DartPic, "DART.TGA"
        image   SaucerPic, "SAUCER.TGA"
        image   GunshipPic, "GUNSHIP.TGA"
        image   MinePic, "MINE.TGA"
        image   CarrierPic, "CARRIER.TGA"
        image   BossPic, "BOSS.TGA"
        image   TurretPic, "TURRET.TGA"
        image   BulletPic, "BULLET.TGA"
        image   EnemyBulletPic, "PLASMA.TGA"
        image   BossBulletPic, "FIREBALL.TGA"
        image   ShieldGiftPic, "GIFTS.TGA"
        image   RepairGiftPic, "GIFTL.TGA"
        image   RapidGiftPic, "GIFTR.TGA"
        image   EnemyExplosionPic, "BLAST.TGA"
        image   ShipExplosionPic, "BIGBLAST.TGA"
        image   SmallFont, "SMALL.TGA"
        image   LargeFont, "LARGE.TGA"
EndOfPictures:
        image   BackgroundPic, 0                ; each mission loads its own

        text_style PlainText, SmallFont, 0FFD8E4FFh, ALIGN_CENTRE
        text_style OrangeText, SmallFont, 0FFFFB050h, ALIGN_CENTRE
        text_style Heading, LargeFont, 0FFFFC070h, ALIGN_CENTRE
        text_style Names, LargeFont, WHITE, ALIGN_CENTRE
        text_style Alarm, LargeFont, 0FFFF5040h, ALIGN_CENTRE
