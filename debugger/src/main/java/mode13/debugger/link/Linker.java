package mode13.debugger.link;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import mode13.debugger.link.ObjectModule.Data;
import mode13.debugger.link.ObjectModule.Fixup;
import mode13.debugger.link.ObjectModule.Reference;
import mode13.debugger.link.ObjectModule.Segment;
import mode13.debugger.link.ObjectModule.Symbol;

/** Makes an EXE and a map of one object file from NASM, laid out as Microsoft's LINK would. */
public final class Linker {
  private static final int LARGEST_IMAGE = 640 << 10;
  private static final int SEGMENT_SIZE = 0x10000;
  private static final int DEFAULT_STACK = 0x1000;
  private static final int HEADER_SIZE = 0x1C;
  private static final int PAGE = 512;

  /** What NASM calls ..start in its debugging records. */
  private static final String ENTRY_LABEL = "start_of_program";

  // The kinds of field that a fixup fills.
  private static final int LOW_BYTE = 0;
  private static final int OFFSET = 1;
  private static final int BASE = 2;
  private static final int OFFSET32 = 9;

  private final ObjectModule module;
  private final List<Segment> loaded = new ArrayList<>();
  private final List<Integer> relocations = new ArrayList<>();
  private final Reference entry;
  private final Segment stack;
  private final ByteBuffer image;

  /** The end of the last bytes that have values. */
  private int filled;

  // The last offset that was fixed up, as the assembler left it.
  private int lastOffsetEnd = -1;
  private short lastOffset;

  public Linker(byte[] objectFile) throws LinkException {
    module = new ObjectModule(objectFile);
    if (module.entry == null) {
      throw new LinkException("it has no entry point; put the label ..start: where it begins");
    }
    entry = module.entry;
    stack = findStack();
    image = ByteBuffer.allocate(layOut()).order(ByteOrder.LITTLE_ENDIAN);
    for (Data data : module.data) {
      load(data);
    }
    if (relocations.size() >= SEGMENT_SIZE) {
      throw new LinkException("it has more relocations than an EXE can hold");
    }
  }

  public byte[] exe() {
    int headerSize = HEADER_SIZE + 4 * relocations.size() + 15 & -16;
    int size = headerSize + filled;
    ByteBuffer exe = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    int[] header = {
      'M' | 'Z' << 8,
      size % PAGE,
      Math.ceilDiv(size, PAGE),
      relocations.size(),
      headerSize / 16,
      Math.ceilDiv(image.capacity() - filled, 16), // The least memory beyond the file's,
      0xFFFF, // and the most.
      stack.frame() / 16,
      stack.start - stack.frame() + stack.length,
      0, // No checksum.
      entry.offset(),
      entry.frame().frame() / 16,
      HEADER_SIZE,
      0 // Not an overlay.
    };
    for (int field : header) {
      exe.putShort((short) field);
    }
    relocations.forEach(at -> exe.putShort((short) (at & 15)).putShort((short) (at >> 4)));
    return exe.put(headerSize, image, 0, filled).array();
  }

  /** In LINK's form, with every label as a public. */
  public String map() {
    var map = new StringBuilder(" Start  Stop   Length Name Class\n");
    for (Segment segment : loaded) {
      map.append(
          " %05XH %05XH %05XH %s %s\n"
              .formatted(
                  segment.start,
                  segment.start + Math.max(0, segment.length - 1),
                  segment.length,
                  segment.name,
                  segment.className));
    }
    map.append("\n  Address  Publics by Value\n");
    for (Symbol symbol : module.symbols) {
      Segment segment = symbol.segment();
      if (!segment.isAbsolute() && !symbol.name().equals(ENTRY_LABEL)) {
        var at =
            new Reference(
                segment.group == null ? segment : segment.group, segment, symbol.offset());
        map.append(' ').append(format(at)).append(' ').append(symbol.name()).append('\n');
      }
    }
    return map.append("\nProgram entry point at ").append(format(entry)).append('\n').toString();
  }

  private static String format(Reference address) {
    return "%04X:%04X".formatted(address.frame().frame() / 16, address.offset());
  }

  /** A source that declares no stack gets one, as it would otherwise push over its own data. */
  private Segment findStack() {
    for (Segment segment : module.segments) {
      if (segment.isStack && !segment.isAbsolute()) {
        return segment;
      }
    }
    var own = new Segment();
    own.name = "(stack)";
    own.className = own.name;
    own.alignment = 16;
    own.length = DEFAULT_STACK;
    module.segments.add(own);
    return own;
  }

  /** Segments of one class go together, in the order in which the classes first appear. */
  private int layOut() throws LinkException {
    List<String> classes = module.segments.stream().map(it -> it.className).distinct().toList();
    module.segments.stream().filter(it -> !it.isAbsolute()).forEach(loaded::add);
    loaded.sort(Comparator.comparingInt(it -> classes.indexOf(it.className)));
    int end = 0;
    for (Segment segment : loaded) {
      segment.start = end + segment.alignment - 1 & -segment.alignment;
      if (segment.length < 0 || segment.length > LARGEST_IMAGE - segment.start) {
        throw new LinkException("it is larger than the 640 KB that DOS has");
      }
      end = segment.start + segment.length;
    }
    return end;
  }

  private void load(Data data) throws LinkException {
    Segment segment = data.segment();
    int length = data.bytes().length;
    if (segment.isAbsolute() || data.offset() < 0 || data.offset() > segment.length - length) {
      throw new LinkException("it puts data outside the room of segment " + segment.name);
    }
    int start = segment.start + data.offset();
    image.put(start, data.bytes());
    filled = Math.max(filled, start + length);
    for (Fixup fixup : data.fixups()) {
      fix(fixup, start + fixup.offset(), start + length);
    }
  }

  private void fix(Fixup fixup, int at, int end) throws LinkException {
    int size =
        switch (fixup.location()) {
          case LOW_BYTE -> 1;
          case OFFSET, BASE -> 2;
          case OFFSET32 -> 4;
          default -> throw LinkException.damaged();
        };
    if (at + size > end) {
      throw LinkException.damaged();
    }
    if (size == 2) {
      dropRepeatedOffset(fixup, at);
    }
    int value = valueOf(fixup, at, size);
    switch (size) {
      case 1 -> image.put(at, (byte) (image.get(at) + value));
      case 2 -> image.putShort(at, (short) (image.getShort(at) + value));
      default -> image.putInt(at, image.getInt(at) + value);
    }
  }

  /** In a far CALL or JMP, NASM 2.16.01 puts the label's offset in the segment's word as well. */
  private void dropRepeatedOffset(Fixup fixup, int at) {
    if (fixup.location() == OFFSET) {
      lastOffsetEnd = at + 2;
      lastOffset = image.getShort(at);
    } else if (at == lastOffsetEnd && image.getShort(at) == lastOffset) {
      image.putShort(at, (short) 0);
    }
  }

  private int valueOf(Fixup fixup, int at, int size) throws LinkException {
    Reference reference = fixup.reference();
    if (fixup.location() == BASE) {
      if (!reference.frame().isAbsolute()) {
        relocations.add(at);
      }
      return reference.frame().frame() / 16;
    }
    if (size < 4 && Integer.compareUnsigned(reference.offset(), SEGMENT_SIZE) >= 0) {
      throw new LinkException("a group of its segments is larger than 64 KB");
    }
    int from = fixup.selfRelative() ? at + size - reference.frame().frame() : 0;
    return reference.offset() - from;
  }
}
