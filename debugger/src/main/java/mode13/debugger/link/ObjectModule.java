package mode13.debugger.link;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object file in the Object Module Format, with the records that NASM writes. */
final class ObjectModule {
  /** Something with an address: a segment or a group. */
  sealed interface Place {
    /** From the start of the image; for an absolute place, from that of memory. */
    int start();

    boolean isAbsolute();

    default int frame() {
      return start() & -16;
    }
  }

  static final class Segment implements Place {
    String name = "";
    String className = "";
    int alignment;
    int length;
    boolean isStack;
    int start;
    @Nullable Group group;

    @Override
    public int start() {
      return start;
    }

    @Override
    public boolean isAbsolute() {
      return alignment == 0;
    }
  }

  static final class Group implements Place {
    final List<Segment> members = new ArrayList<>();

    @Override
    public int start() {
      return members.stream().mapToInt(Segment::start).min().orElse(0);
    }

    @Override
    public boolean isAbsolute() {
      return false;
    }
  }

  /** An address, and the frame that its offset is counted from. */
  record Reference(Place frame, Place target, int displacement) {
    int offset() {
      return target.start() + displacement - frame.frame();
    }
  }

  record Symbol(String name, Segment segment, int offset) {}

  /** {@code location} is the format's number for the kind of field. */
  record Fixup(int offset, int location, boolean selfRelative, Reference reference) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Data(Segment segment, int offset, byte[] bytes, List<Fixup> fixups) {}

  private static final int COMENT = 0x88;
  private static final int MODEND = 0x8A;
  private static final int EXTDEF = 0x8C;
  private static final int PUBDEF = 0x90;
  private static final int LNAMES = 0x96;
  private static final int SEGDEF = 0x98;
  private static final int GRPDEF = 0x9A;
  private static final int FIXUPP = 0x9C;
  private static final int LEDATA = 0xA0;
  private static final int COMDEF = 0xB0;

  /** The class of comment in which Borland's debugging records list labels that are not public. */
  private static final int LOCAL_SYMBOLS = 0xE6;

  private static final List<Integer> ALIGNMENTS = List.of(0, 1, 2, 16, 256, 4, 4096, 16);
  private static final int STACK_COMBINATION = 5;
  private static final int HAS_ENTRY = 0x40;

  // How a fixup gives its frame or its target.
  private static final int BY_SEGMENT = 0;
  private static final int BY_GROUP = 1;
  private static final int BY_EXTERNAL = 2;
  private static final int OF_LOCATION = 4;
  private static final int OF_TARGET = 5;
  private static final int NO_DISPLACEMENT = 4;

  final List<Segment> segments = new ArrayList<>();
  final List<Symbol> symbols = new ArrayList<>();
  final List<Data> data = new ArrayList<>();
  @Nullable Reference entry;

  private final List<String> names = new ArrayList<>();
  private final List<Group> groups = new ArrayList<>();
  private final List<String> externals = new ArrayList<>();

  ObjectModule(byte[] file) throws LinkException {
    var record = new OmfRecord(file, 0);
    while (record.type() != MODEND) {
      read(record);
      record = new OmfRecord(file, record.nextRecord());
    }
    if ((record.octet() & HAS_ENTRY) != 0) {
      entry = readReference(record);
    }
  }

  private void read(OmfRecord record) throws LinkException {
    switch (record.type()) {
      case LNAMES -> {
        while (record.hasMore()) {
          names.add(record.name());
        }
      }
      case EXTDEF -> {
        while (record.hasMore()) {
          externals.add(record.name());
          record.index();
        }
      }
      case COMDEF ->
          throw new LinkException(record.name() + " is COMMON; reserve it with RESB instead");
      case SEGDEF -> segments.add(readSegment(record));
      case GRPDEF -> groups.add(readGroup(record));
      case PUBDEF -> readPublics(record);
      case COMENT -> readLocals(record);
      case LEDATA ->
          data.add(
              new Data(record.itemOf(segments), record.offset(), record.rest(), new ArrayList<>()));
      case FIXUPP -> readFixups(record);
      default -> {}
    }
  }

  private Segment readSegment(OmfRecord record) throws LinkException {
    int attributes = record.octet();
    var segment = new Segment();
    segment.alignment = ALIGNMENTS.get(attributes >> 5);
    segment.isStack = (attributes >> 2 & 7) == STACK_COMBINATION;
    if (segment.isAbsolute()) {
      segment.start = record.word() * 16 + record.octet();
    }
    // The "big" bit stands for a length of exactly 64 KB.
    segment.length = record.offset() + ((attributes & 2) << 15);
    segment.name = record.itemOf(names);
    segment.className = record.itemOf(names);
    return segment;
  }

  private Group readGroup(OmfRecord record) throws LinkException {
    var group = new Group();
    record.index();
    while (record.hasMore()) {
      record.octet();
      Segment member = record.itemOf(segments);
      group.members.add(member);
      member.group = member.group == null ? group : member.group;
    }
    return group;
  }

  private void readPublics(OmfRecord record) throws LinkException {
    record.index();
    int segment = record.index();
    while (segment != 0 && record.hasMore()) {
      symbols.add(new Symbol(record.name(), OmfRecord.item(segments, segment), record.offset()));
      record.index();
    }
  }

  private void readLocals(OmfRecord record) throws LinkException {
    boolean isList = record.word() >> 8 == LOCAL_SYMBOLS;
    while (isList && record.hasMore()) {
      String name = record.name();
      record.word(); // The type, which NASM writes as a plain word.
      record.octet(); // No group.
      symbols.add(new Symbol(name, record.itemOf(segments), record.offset()));
    }
  }

  private void readFixups(OmfRecord record) throws LinkException {
    while (record.hasMore()) {
      int high = record.octet();
      int offset = (high & 3) << 8 | record.octet();
      // With the top bit clear it would define a thread, which NASM never does.
      if (high < 0x80 || data.isEmpty()) {
        throw LinkException.damaged();
      }
      var fixup = new Fixup(offset, high >> 2 & 15, (high & 0x40) == 0, readReference(record));
      data.getLast().fixups().add(fixup);
    }
  }

  private Reference readReference(OmfRecord record) throws LinkException {
    int methods = record.octet();
    int frameMethod = methods >> 4;
    Place frame = frameMethod == OF_TARGET ? null : readPlace(record, frameMethod);
    Place target = readPlace(record, methods & 3);
    int displacement = (methods & NO_DISPLACEMENT) == 0 ? record.offset() : 0;
    return new Reference(frame == null ? target : frame, target, displacement);
  }

  private Place readPlace(OmfRecord record, int method) throws LinkException {
    return switch (method) {
      case BY_SEGMENT -> record.itemOf(segments);
      case BY_GROUP -> record.itemOf(groups);
      case OF_LOCATION -> OmfRecord.item(data, data.size()).segment();
      case BY_EXTERNAL ->
          throw new LinkException(
              record.itemOf(externals)
                  + " is EXTERN, and mode13 links one source; %include the file that defines it");
      default -> throw LinkException.damaged();
    };
  }
}
