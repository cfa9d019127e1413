package mode13.cpu.jit.bytecode;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_byte;
import static java.lang.constant.ConstantDescs.CD_char;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import mode13.cpu.Bytes;
import mode13.cpu.Unchecked;
import org.jspecify.annotations.Nullable;

/**
 * Writes the bytecode that reads or writes a byte array at an index that has been checked.
 *
 * <p>Where the JVM exports it, the access is one intrinsic of the JDK's Unsafe. A VarHandle ends as
 * the same machine code, but only after the host's compilers have inlined a tower of methods for
 * each access, and their time is what a short run waits for.
 */
public final class RawMemory {
  static final ClassDesc BYTES = CD_byte.arrayType();

  private static final ClassDesc UNSAFE = ClassDesc.of("jdk.internal.misc.Unsafe");
  private static final ClassDesc CHECKED = HiddenClass.desc(Bytes.class);

  private final CodeBuilder code;
  private final HiddenClass host;

  /** The type of what generated code calls: Unsafe, or its checked stand-in. */
  private final ClassDesc accessor;

  /** Its methods, once they are in the constant pool. Finding one there again is slow. */
  private final @Nullable MethodRefEntry[] methods = new MethodRefEntry[8];

  public RawMemory(CodeBuilder code, HiddenClass host) {
    this.code = code;
    this.host = host;
    accessor =
        host.options().boundsChecks() == null ? UNSAFE : HiddenClass.desc(CheckedMemory.class);
  }

  /** Pushes what an access needs under its index. */
  public void begin(byte[] array) {
    if (Unchecked.AVAILABLE) {
      pushAccessor();
    }
    host.push(code, array, BYTES);
  }

  /** The same, for the array in a local. */
  public void begin(int array) {
    if (Unchecked.AVAILABLE) {
      pushAccessor();
    }
    code.aload(array);
  }

  /** Adds a constant to the index on the stack, and readies the sum for the access. */
  public void index(int addend) {
    if (Unchecked.AVAILABLE) {
      code.i2l().loadConstant(Unchecked.byteBase() + addend).ladd();
    } else {
      code.loadConstant(addend).iadd();
    }
  }

  /** Leaves a zero-extended int, or for 8 bytes a long. */
  public void get(int size) {
    if (Unchecked.AVAILABLE) {
      code.invokevirtual(method(size, false));
    } else if (size == 1) {
      code.baload();
    } else {
      code.invokestatic(
          CHECKED,
          "get" + 8 * size,
          MethodTypeDesc.of(size == 8 ? CD_long : CD_int, BYTES, CD_int));
    }
    if (size == 1) {
      code.sipush(0xFF).iand();
    }
  }

  public void put(int size) {
    if (Unchecked.AVAILABLE) {
      code.invokevirtual(method(size, true));
    } else if (size == 1) {
      code.bastore();
    } else {
      code.invokestatic(
          CHECKED,
          "put" + 8 * size,
          MethodTypeDesc.of(CD_void, BYTES, CD_int, size == 8 ? CD_long : CD_int));
    }
  }

  private MethodRefEntry method(int size, boolean puts) {
    int index = 2 * Integer.numberOfTrailingZeros(size) + (puts ? 1 : 0);
    MethodRefEntry method = methods[index];
    if (method == null) {
      method =
          code.constantPool()
              .methodRefEntry(
                  accessor,
                  (puts ? "put" : "get").concat(name(size)),
                  puts
                      ? MethodTypeDesc.of(CD_void, CD_Object, CD_long, type(size))
                      : MethodTypeDesc.of(type(size), CD_Object, CD_long));
      methods[index] = method;
    }
    return method;
  }

  private void pushAccessor() {
    CheckedMemory checked = host.options().boundsChecks();
    host.push(code, checked == null ? Unchecked.unsafe() : checked, accessor);
  }

  private static String name(int size) {
    return switch (size) {
      case 1 -> "Byte";
      case 2 -> "Char";
      case 4 -> "Int";
      default -> "Long";
    };
  }

  private static ClassDesc type(int size) {
    return switch (size) {
      case 1 -> CD_byte;
      case 2 -> CD_char;
      case 4 -> CD_int;
      default -> CD_long;
    };
  }
}
