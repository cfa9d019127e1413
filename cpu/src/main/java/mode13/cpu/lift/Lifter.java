package mode13.cpu.lift;

import static mode13.cpu.ir.IrBuilder.DISCARD;
import static mode13.cpu.ir.Value.ZERO;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.dec.ByteArrayCodeReader;
import com.github.icedland.iced.x86.dec.CodeReader;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.dec.DecoderOptions;
import java.util.BitSet;
import mode13.cpu.Fault;
import mode13.cpu.Memory;
import mode13.cpu.Slot;
import mode13.cpu.ir.Helper.Effect;
import mode13.cpu.ir.IrBuilder;
import mode13.cpu.ir.Site;
import mode13.cpu.ir.Value;
import org.jspecify.annotations.Nullable;

/** Turns x86 code into IR, a basic block at a time. */
public final class Lifter {
  public static final String PAST_LIMIT = "execution ran past the end of the code segment";

  private static final int MAX_BLOCK = 64;
  private static final int MAX_LENGTH = 15;

  /** Addresses this far apart share their cuts. A cut too many costs only a jump. */
  private static final int CUTS_MASK = (1 << 26) - 1;

  /** A ROM's trap is FE 38, which no processor accepts, and a 16-bit service number. */
  private static final int TRAP_OPCODE = 0x38FE;

  private static final int TRAP_LENGTH = 4;

  /** Decodes as a processor from before these prefixes had meanings. */
  private static final int OPTIONS =
      DecoderOptions.NO_MPFX_0FBC | DecoderOptions.NO_MPFX_0FBD | DecoderOptions.MOV_TR;

  private final Memory memory;
  private final BitSet rewritten;
  private final Tracing tracing;

  /**
   * The addresses at which straight code has been cut for its length. Every block ends at one, so
   * that a run which is entered in the middle, as after an interrupt, rejoins the blocks it has.
   */
  private final BitSet cuts = new BitSet();

  private final Fetcher fetcher = new Fetcher();

  /** For 16 and 32 bits. Making one waits for its tables, so that is put off until it is needed. */
  private final @Nullable Decoder[] decoders = new Decoder[2];

  /** {@code rewritten} holds the physical addresses of code bytes that keep changing. */
  public Lifter(Memory memory, BitSet rewritten, Tracing tracing) {
    this.memory = memory;
    this.rewritten = rewritten;
    this.tracing = tracing;
  }

  /** Decoding one instruction makes iced load its tables. */
  public static void loadTables() {
    var _ =
        new Decoder(16, new ByteArrayCodeReader(new byte[] {0, 0}), OPTIONS).decode().getMnemonic();
  }

  /** A block that only raises the fault which fetching an instruction has caused. */
  public static LiftedBlock raising(int eip, Fault fault) {
    var ir = new IrBuilder();
    ir.begin(new Site(eip, eip));
    ir.transfer(
        Effect.CONTROL,
        (_, _, _) -> {
          throw fault;
        },
        ZERO,
        ZERO);
    return new LiftedBlock(ir.ops(), 0, new BitSet(), false, false);
  }

  /** The block ends at the edge of a page. Only its first instruction may cross that. */
  public LiftedBlock lift(CodeMode mode, int start, Placement placement) {
    fetcher.placement = placement;
    var ir = new IrBuilder();
    var fixedBytes = new BitSet();
    int eip = start;
    int length = 0;
    for (int count = 0; !ir.hasEnded(); count++) {
      int linear = mode.codeBase() + eip;
      if (count > 0 && endsAt(linear, count)) {
        ir.jumpToNext();
        return new LiftedBlock(ir.ops(), length, fixedBytes, false, true);
      }
      if (count > 0
          && (tracing.isBreakpoint(linear)
              || eip - start != length
              || length >= placement.split())) {
        break;
      }
      int before = ir.ops().size();
      Site previous = ir.site();
      fetcher.start(length);
      int patched = liftInstruction(ir, mode, eip);
      boolean unstable = (rewrittenBytes() & ~patched) != 0;
      if (count > 0 && (unstable || !fetcher.inLimit || fetcher.isSplit())) {
        ir.rollBack(before, previous);
        break;
      }
      for (int i = 0; i < fetcher.length; i++) {
        fixedBytes.set(length + i, (patched >> i & 1) == 0);
      }
      length += fetcher.length;
      eip = ir.site().nextEip;
      if (unstable) {
        return finish(ir, length, fixedBytes, true);
      }
    }
    return finish(ir, length, fixedBytes, false);
  }

  /** Whether straight code has been cut at an address. */
  public boolean isCut(int linear) {
    return cuts.get(linear & CUTS_MASK);
  }

  private boolean endsAt(int linear, int count) {
    if (count == MAX_BLOCK) {
      cuts.set(linear & CUTS_MASK);
    }
    return isCut(linear);
  }

  private static LiftedBlock finish(IrBuilder ir, int length, BitSet fixedBytes, boolean unstable) {
    if (!ir.hasEnded()) {
      ir.jumpToNext();
    }
    return new LiftedBlock(ir.ops(), length, fixedBytes, unstable, false);
  }

  /** Returns the instruction's bytes that are read at run time, one bit each. */
  private int liftInstruction(IrBuilder ir, CodeMode mode, int eip) {
    int linear = mode.codeBase() + eip;
    Decoder decoder = decoder(mode.code32() ? 1 : 0);
    int physical = fetcher.physical(0);
    decoder.setIP(Integer.toUnsignedLong(eip));
    Instruction instruction = decoder.decode();
    boolean trap =
        instruction.isInvalid() && memory.isRom(physical) && fetcher.word(0) == TRAP_OPCODE;
    if (trap) {
      fetcher.length = TRAP_LENGTH;
    }
    fetcher.inLimit =
        Integer.toUnsignedLong(eip) + fetcher.length - 1
            <= Integer.toUnsignedLong(mode.codeLimit());
    ir.begin(new Site(eip, eip + fetcher.length & Value.mask(mode.code32() ? 32 : 16)));
    ir.site().paged = mode.paged();
    ir.site().user = mode.user();
    int changing = rewrittenBytes();
    PatchedOperands patches =
        changing == 0 || instruction.isInvalid()
            ? PatchedOperands.NONE
            : new PatchedOperands(physical, changing, decoder.getConstantOffsets(instruction));
    var x = new InstructionOperands(instruction, fetcher.bytes, ir, mode, patches);
    Runnable hook = tracing.hookAt(linear, instruction);
    if (hook != null) {
      ir.run(Effect.CONTROL, Slot.ALL, (_, _, _) -> hook.run(), ZERO, ZERO);
    }
    int before = ir.ops().size();
    if (!fetcher.inLimit) {
      x.raise(Fault.GP, PAST_LIMIT);
    } else if (trap) {
      IoInstructions.trap(ir, fetcher.word(2));
    } else if (instruction.isInvalid() && fetcher.length == MAX_LENGTH) {
      x.raise(Fault.GP, "the instruction is longer than 15 bytes");
    } else if (instruction.isInvalid() || !liftFamily(x)) {
      x.invalid();
    } else if (ir.ops().size() == before) {
      // An instruction is counted by its last operation, so it must have one.
      ir.move(DISCARD, ZERO);
    }
    return patches.loaded();
  }

  private Decoder decoder(int index) {
    Decoder decoder = decoders[index];
    if (decoder == null) {
      decoder = new Decoder(16 << index, fetcher, OPTIONS);
      decoders[index] = decoder;
    }
    return decoder;
  }

  private static boolean liftFamily(InstructionOperands x) {
    return MoveInstructions.lift(x)
        || ArithmeticInstructions.lift(x)
        || ControlTransfers.lift(x)
        || StackInstructions.lift(x)
        || ShiftInstructions.lift(x)
        || StringInstructions.lift(x)
        || BitInstructions.lift(x)
        || IoInstructions.lift(x)
        || MmxInstructions.lift(x)
        || X87Instructions.lift(x)
        || SystemInstructions.lift(x);
  }

  private int rewrittenBytes() {
    int physical = fetcher.physical(0);
    int bytes = 0;
    if (!rewritten.isEmpty() && !fetcher.isSplit() && memory.isPlain(physical, MAX_LENGTH + 1)) {
      for (int i = 0; i < fetcher.length; i++) {
        bytes |= rewritten.get(physical + i) ? 1 << i : 0;
      }
    }
    return bytes;
  }

  /** Feeds the decoder, and keeps the bytes of the instruction. */
  private final class Fetcher extends CodeReader {
    final byte[] bytes = new byte[MAX_LENGTH];
    int length;
    boolean inLimit;
    Placement placement = Placement.whole(0);

    /** Where the instruction starts in the block. */
    private int first;

    void start(int index) {
      first = index;
      length = 0;
    }

    int physical(int index) {
      return placement.address(first + index);
    }

    boolean isSplit() {
      return first + length > placement.split();
    }

    int word(int index) {
      return memory.peek8(physical(index)) | memory.peek8(physical(index + 1)) << 8;
    }

    @Override
    public int readByte() {
      int value = memory.peek8(physical(length));
      bytes[length++] = (byte) value;
      return value;
    }
  }
}
