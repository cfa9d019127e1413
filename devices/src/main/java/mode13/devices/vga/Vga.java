package mode13.devices.vga;

import mode13.cpu.Memory;
import mode13.devices.Clock;
import mode13.devices.Ports;

/** The video card. */
public final class Vga {
  public Vga(Memory memory, Clock clock, Ports ports) {}

  /** Draws what the monitor shows now. The guest cannot tell that this was called. */
  public void render(Frame frame) {
    frame.resize(width(), height());
  }

  public Frame render() {
    var frame = new Frame();
    render(frame);
    return frame;
  }

  public int width() {
    return 640;
  }

  public int height() {
    return 400;
  }

  public boolean isGraphics() {
    return false;
  }
}
