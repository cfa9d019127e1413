package mode13.dos.video;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Builds a structure for the guest, field by field. What is not filled in stays zero. */
final class Block {
  private final byte[] bytes;
  private final ByteBuffer buffer;

  Block(int size) {
    bytes = new byte[size];
    buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  Block at(int offset) {
    buffer.position(offset);
    return this;
  }

  Block bytes(int... values) {
    for (int value : values) {
      buffer.put((byte) value);
    }
    return this;
  }

  Block words(int... values) {
    for (int value : values) {
      buffer.putShort((short) value);
    }
    return this;
  }

  Block doublewords(int... values) {
    for (int value : values) {
      buffer.putInt(value);
    }
    return this;
  }

  Block data(byte[] values) {
    buffer.put(values);
    return this;
  }

  byte[] toArray() {
    return bytes;
  }
}
