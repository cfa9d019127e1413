package mode13.devices.chipset;

import mode13.devices.Clock;
import mode13.devices.IrqLine;
import mode13.devices.PortDevice;

/** One 8259A programmable interrupt controller. */
public final class Pic implements PortDevice {
  public static final int MASTER_PORT = 0x20;
  public static final int SLAVE_PORT = 0xA0;
  public static final int EOI = 0x20;

  /** Add the level, 0 to 7. */
  public static final int SPECIFIC_EOI = 0x60;

  /** The master's input that the slave drives. */
  public static final int CASCADE = 2;

  private static final int NONE = -1;
  private static final int SPURIOUS = 7;

  private static final int ICW1 = 0x10;
  private static final int ICW1_NEEDS_ICW4 = 1;
  private static final int ICW1_SINGLE = 2;
  private static final int ICW1_LEVEL_TRIGGERED = 8;
  private static final int ICW4_AUTO_EOI = 2;
  private static final int ICW4_SPECIAL_NESTING = 0x10;
  private static final int OCW2_EOI = 0x20;
  private static final int OCW2_SPECIFIC = 0x40;
  private static final int OCW2_ROTATE = 0x80;
  private static final int OCW3 = 8;
  private static final int OCW3_READ_REGISTER = 2;
  private static final int OCW3_POLL = 4;
  private static final int OCW3_SPECIAL_MASK = 0x20;
  private static final int OCW3_CHANGE_SPECIAL_MASK = 0x40;

  private enum Expecting {
    MASK,
    ICW2,
    ICW3,
    ICW4
  }

  private final transient Clock clock;
  private final transient IrqLine output;

  private Expecting expecting = Expecting.MASK;
  private int icw1;
  private int icw4;
  private int vectorBase;
  private int inputs;
  private int requested;
  private int inService;
  private int mask = 0xFF;
  private int highestPriority;
  private boolean rotateOnAutoEoi;
  private boolean specialMask;
  private boolean readsInService;
  private boolean polling;

  Pic(Clock clock, IrqLine output) {
    this.clock = clock;
    this.output = output;
  }

  /** The ISR: a bit for each level whose handler has not yet sent EOI. */
  public int inService() {
    return inService;
  }

  public int mask() {
    return mask;
  }

  public int vectorBase() {
    return vectorBase;
  }

  void setInput(int level, boolean high) {
    int bit = 1 << level;
    if (high != ((inputs & bit) != 0)) {
      inputs ^= bit;
      // Even an edge-triggered request must stay high until it is acknowledged.
      requested = high ? requested | bit : requested & ~bit;
      update();
    }
  }

  /** Puts the best request in service, and returns its level. */
  int acknowledge() {
    int level = bestRequest();
    if (level == NONE) {
      return SPURIOUS;
    }
    if ((icw1 & ICW1_LEVEL_TRIGGERED) == 0) {
      requested &= ~(1 << level);
    }
    if ((icw4 & ICW4_AUTO_EOI) == 0) {
      inService |= 1 << level;
    } else if (rotateOnAutoEoi) {
      highestPriority = level + 1 & 7;
    }
    output.set(false);
    update();
    return level;
  }

  @Override
  public int in(int port) {
    if (polling) {
      polling = false;
      return bestRequest() == NONE ? 0 : 0x80 | acknowledge();
    }
    clock.steadyUntil(Clock.NEVER);
    if ((port & 1) != 0) {
      return mask;
    }
    return readsInService ? inService : requested;
  }

  @Override
  public void out(int port, int value) {
    if ((port & 1) != 0) {
      writeData(value);
    } else if ((value & ICW1) != 0) {
      initialize(value);
    } else if ((value & OCW3) != 0) {
      writeOcw3(value);
    } else {
      writeOcw2(value);
    }
    update();
  }

  String describe() {
    return "vectors %02Xh-%02Xh; masked: %s; requested: %s; in service: %s"
        .formatted(vectorBase, vectorBase + 7, levels(mask), levels(requested), levels(inService));
  }

  private static String levels(int bits) {
    var text = new StringBuilder();
    for (int level = 0; level < 8; level++) {
      if ((bits >> level & 1) != 0) {
        text.append(' ').append(level);
      }
    }
    return bits == 0 ? "none" : text.substring(1);
  }

  private void initialize(int value) {
    icw1 = value;
    icw4 = 0;
    mask = 0;
    inService = 0;
    requested = (value & ICW1_LEVEL_TRIGGERED) != 0 ? inputs : 0;
    highestPriority = 0;
    rotateOnAutoEoi = false;
    specialMask = false;
    readsInService = false;
    expecting = Expecting.ICW2;
  }

  private void writeData(int value) {
    Expecting afterIcw3 = (icw1 & ICW1_NEEDS_ICW4) != 0 ? Expecting.ICW4 : Expecting.MASK;
    switch (expecting) {
      case MASK -> mask = value;
      case ICW2 -> {
        vectorBase = value & 0xF8;
        expecting = (icw1 & ICW1_SINGLE) != 0 ? afterIcw3 : Expecting.ICW3;
      }
      case ICW3 -> expecting = afterIcw3;
      case ICW4 -> {
        icw4 = value;
        expecting = Expecting.MASK;
      }
    }
  }

  private void writeOcw2(int value) {
    boolean rotate = (value & OCW2_ROTATE) != 0;
    if ((value & (OCW2_EOI | OCW2_SPECIFIC)) == 0) {
      rotateOnAutoEoi = rotate;
      return;
    }
    int level = (value & OCW2_SPECIFIC) != 0 ? value & 7 : best(blocking());
    if (level == NONE) {
      return;
    }
    if ((value & OCW2_EOI) != 0) {
      inService &= ~(1 << level);
    }
    if (rotate) {
      highestPriority = level + 1 & 7;
    }
  }

  private void writeOcw3(int value) {
    polling = (value & OCW3_POLL) != 0;
    if ((value & OCW3_READ_REGISTER) != 0) {
      readsInService = (value & 1) != 0;
    }
    if ((value & OCW3_CHANGE_SPECIAL_MASK) != 0) {
      specialMask = (value & OCW3_SPECIAL_MASK) != 0;
    }
  }

  private void update() {
    output.set(expecting == Expecting.MASK && bestRequest() != NONE);
  }

  /** The levels in service that hold off those of lower priority. */
  private int blocking() {
    return specialMask ? inService & ~mask : inService;
  }

  private int bestRequest() {
    int wanted = requested & ~mask;
    int blocking = blocking();
    if ((icw4 & ICW4_SPECIAL_NESTING) != 0) {
      blocking &= ~(wanted & 1 << CASCADE);
    }
    int level = best(wanted | blocking);
    return level == NONE || (blocking >> level & 1) != 0 ? NONE : level;
  }

  private int best(int levels) {
    int rotated = (levels | levels << 8) >> highestPriority;
    return levels == 0 ? NONE : Integer.numberOfTrailingZeros(rotated) + highestPriority & 7;
  }
}
