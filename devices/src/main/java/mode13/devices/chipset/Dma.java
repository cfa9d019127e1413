package mode13.devices.chipset;

import java.util.StringJoiner;
import mode13.cpu.Memory;
import mode13.devices.PortDevice;
import mode13.devices.Ports;

/** The two 8237 DMA controllers and their page registers. */
public final class Dma implements PortDevice {
  /** The device that uses the channels. It transfers late, so it must hear of every access. */
  public interface Client {
    /** Makes the transfers that are due. */
    default void catchUp() {}

    /** A register was written, so a channel may have started or stopped. */
    default void channelsChanged() {}
  }

  private static final int PAGE_PORT = 0x80;
  private static final int SECOND_PORT = 0xC0;

  /** For each channel, the low digit of its page register's port. */
  private static final String PAGE_REGISTERS = "\7\3\1\2\17\13\11\12";

  private static final int STATUS_COMMAND = 8;
  private static final int SINGLE_MASK = 0xA;
  private static final int MODE = 0xB;
  private static final int CLEAR_FLIP_FLOP = 0xC;
  private static final int MASTER_CLEAR = 0xD;
  private static final int CLEAR_MASKS = 0xE;
  private static final int ALL_MASKS = 0xF;
  private static final int COMMAND_DISABLE = 4;

  private transient Client client = new Client() {};

  private final DmaChannel[] channels = new DmaChannel[8];
  private final byte[] pages = new byte[16];
  private final boolean[] flipFlops = new boolean[2];

  Dma(Memory memory, Ports ports) {
    for (int number = 0; number < channels.length; number++) {
      channels[number] = new DmaChannel(memory, number);
    }
    ports.map(0, 0xF, this);
    ports.map(PAGE_PORT, PAGE_PORT + 0xF, this);
    ports.map(SECOND_PORT, SECOND_PORT + 0x1F, this);
  }

  public DmaChannel channel(int number) {
    return channels[number];
  }

  public void connect(Client client) {
    this.client = client;
  }

  @Override
  public int in(int port) {
    if (isPagePort(port)) {
      return pages[port & 0xF];
    }
    client.catchUp();
    int chip = port >= SECOND_PORT ? 1 : 0;
    int register = port >> chip & 0xF;
    if (register < STATUS_COMMAND) {
      return channels[chip * 4 + register / 2].readRegister(register % 2 == 1, flip(chip));
    }
    return switch (register) {
      case STATUS_COMMAND -> takeStatus(chip);
      case MASTER_CLEAR -> 0;
      case ALL_MASKS -> masks(chip);
      default -> 0xFF;
    };
  }

  @Override
  public void out(int port, int value) {
    client.catchUp();
    if (isPagePort(port)) {
      pages[port & 0xF] = (byte) value;
      int number = PAGE_REGISTERS.indexOf(port & 0xF);
      if (number >= 0) {
        channels[number].page = value;
      }
    } else {
      int chip = port >= SECOND_PORT ? 1 : 0;
      write(chip, port >> chip & 0xF, value);
      client.channelsChanged();
    }
  }

  /** The state as of the last transfer, which may be a few milliseconds old. */
  public String describe() {
    var lines = new StringJoiner("\n");
    for (DmaChannel channel : channels) {
      lines.add(channel.describe());
    }
    return lines.toString();
  }

  private void write(int chip, int register, int value) {
    if (register < STATUS_COMMAND) {
      channels[chip * 4 + register / 2].writeRegister(register % 2 == 1, flip(chip), value);
      return;
    }
    DmaChannel selected = channels[chip * 4 + (value & 3)];
    switch (register) {
      case STATUS_COMMAND -> setCommand(chip, value);
      case SINGLE_MASK -> selected.masked = (value & 4) != 0;
      case MODE -> selected.mode = value;
      case CLEAR_FLIP_FLOP -> flipFlops[chip] = false;
      case MASTER_CLEAR -> {
        flipFlops[chip] = false;
        takeStatus(chip);
        setCommand(chip, 0);
        setMasks(chip, 0xF);
      }
      case CLEAR_MASKS -> setMasks(chip, 0);
      case ALL_MASKS -> setMasks(chip, value);
      default -> {} // A software request has no device to serve.
    }
  }

  /** The shift of the byte that this access reaches. */
  private int flip(int chip) {
    flipFlops[chip] = !flipFlops[chip];
    return flipFlops[chip] ? 0 : 8;
  }

  private int takeStatus(int chip) {
    int status = 0;
    for (int i = 0; i < 4; i++) {
      status |= channels[chip * 4 + i].terminalCount ? 1 << i : 0;
      channels[chip * 4 + i].terminalCount = false;
    }
    return status;
  }

  private int masks(int chip) {
    int masks = 0xF0;
    for (int i = 0; i < 4; i++) {
      masks |= channels[chip * 4 + i].masked ? 1 << i : 0;
    }
    return masks;
  }

  private void setMasks(int chip, int masks) {
    for (int i = 0; i < 4; i++) {
      channels[chip * 4 + i].masked = (masks >> i & 1) != 0;
    }
  }

  private void setCommand(int chip, int command) {
    for (int i = 0; i < 4; i++) {
      channels[chip * 4 + i].controllerDisabled = (command & COMMAND_DISABLE) != 0;
    }
  }

  private static boolean isPagePort(int port) {
    return (port & 0xF0) == PAGE_PORT;
  }
}
