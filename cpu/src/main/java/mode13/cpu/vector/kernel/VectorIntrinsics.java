package mode13.cpu.vector.kernel;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static mode13.cpu.vector.kernel.HostVectors.DOUBLES;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.vm.vector.VectorSupport;
import mode13.cpu.Unchecked;
import mode13.cpu.jit.bytecode.CheckedMemory;
import mode13.cpu.jit.bytecode.HiddenClass;
import mode13.cpu.vector.pack.VectorExpr.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Writes calls of the Vector API's intrinsics. Vectors are in locals, other operands are on the
 * stack, and a result is pushed.
 *
 * <p>The API's public classes end as the same machine code. But their module must be loaded, and
 * HotSpot must inline a tower of methods for each operation, which takes fifty times as long.
 */
final class VectorIntrinsics {
  private static final ClassDesc SUPPORT = HiddenClass.desc(VectorSupport.class);
  private static final ClassDesc PAYLOAD = SUPPORT.nested("VectorPayload");
  private static final ClassDesc VECTOR = SUPPORT.nested("Vector");
  private static final ClassDesc MASK = SUPPORT.nested("VectorMask");
  private static final ClassDesc SPECIES = SUPPORT.nested("VectorSpecies");
  private static final ClassDesc FALLBACK = HiddenClass.desc(Fallback.class);

  private final CodeBuilder code;
  private final HiddenClass host;
  private final Fallback.Monitor monitor;
  private final @Nullable CheckedMemory checks;
  private final Map<Integer, Fallback> fallbacks = new HashMap<>();
  private final ClassDesc[] types = new ClassDesc[Long.BYTES + 1];

  final int size;

  // Locals for the operands that are popped.
  private final int object;
  private final int number;

  /** {@code size} is that of a vector, in bytes. */
  VectorIntrinsics(CodeBuilder code, HiddenClass host, Fallback.Monitor monitor, int size) {
    this.code = code;
    this.host = host;
    this.monitor = monitor;
    this.size = size;
    checks = host.options().boundsChecks();
    object = code.allocateLocal(TypeKind.REFERENCE);
    number = code.allocateLocal(TypeKind.LONG);
    for (int lane : new int[] {DOUBLES, 1, 2, 4, 8}) {
      types[lane] = HiddenClass.desc(HostVectors.vector(size, lane).getClass());
    }
  }

  /** Pops an array, and an index that is a long. */
  void load() {
    code.lstore(number).astore(object);
    if (checks == null) {
      species(1);
      place();
      code.aload(object).lload(number).aconst_null();
      call(
          "load",
          Kind.LOAD,
          1,
          "LoadOperation",
          PAYLOAD,
          CD_Class,
          CD_Class,
          CD_int,
          CD_Object,
          CD_long,
          CD_boolean,
          CD_Object,
          CD_long,
          SPECIES);
    } else {
      fallback(Kind.LOAD, 1).aload(object).lload(number).aconst_null();
      code.invokevirtual(FALLBACK, "load", MethodTypeDesc.of(PAYLOAD, CD_Object, CD_long, SPECIES));
    }
    code.checkcast(types[1]);
  }

  /** The checked engine has the fallback make every access. */
  void store(int bytes) {
    code.lstore(number).astore(object);
    if (checks == null) {
      species(1);
      place();
      code.aload(bytes).aload(object).lload(number);
      call(
          "store",
          Kind.LOAD,
          1,
          "StoreVectorOperation",
          CD_void,
          CD_Class,
          CD_Class,
          CD_int,
          CD_Object,
          CD_long,
          CD_boolean,
          PAYLOAD,
          CD_Object,
          CD_long);
    } else {
      fallback(Kind.LOAD, 1).aload(object).lload(number).aload(bytes);
      code.invokevirtual(
          FALLBACK, "store", MethodTypeDesc.of(CD_void, CD_Object, CD_long, PAYLOAD));
    }
  }

  /** Pops a long. */
  void broadcast(int lane) {
    code.lstore(number);
    species(lane).lload(number).loadConstant(VectorSupport.MODE_BROADCAST).aconst_null();
    call(
        "fromBitsCoerced",
        Kind.BROADCAST,
        lane,
        "FromBitsCoercedOperation",
        PAYLOAD,
        CD_Class,
        CD_Class,
        CD_int,
        CD_long,
        CD_int,
        SPECIES);
    code.checkcast(types[lane]);
  }

  /** Pops a vector of longs, and changes one lane. */
  void insert(int index, long value) {
    code.astore(object);
    species(Long.BYTES).aload(object).loadConstant(index).loadConstant(value);
    call(
        "insert",
        Kind.LOAD,
        Long.BYTES,
        "VecInsertOp",
        VECTOR,
        CD_Class,
        CD_Class,
        CD_int,
        VECTOR,
        CD_int,
        CD_long);
    code.checkcast(types[Long.BYTES]);
  }

  /** The bits of the double in a local, in each 64 bits. */
  void fromDouble(int lane, int local) {
    code.dload(local)
        .invokestatic(CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double));
    broadcast(DOUBLES);
    code.astore(object);
    reinterpret(DOUBLES, lane, object);
  }

  /** Pushes the low 64 bits as a double. */
  void toDouble(int lane, int a) {
    reinterpret(lane, DOUBLES, a);
    code.astore(object);
    species(DOUBLES).aload(object).iconst_0();
    call(
        "extract",
        Kind.LOAD,
        DOUBLES,
        "VecExtractOp",
        CD_long,
        CD_Class,
        CD_Class,
        CD_int,
        PAYLOAD,
        CD_int);
    code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
  }

  void reinterpret(int from, int to, int a) {
    code.loadConstant(VectorSupport.VECTOR_OP_REINTERPRET);
    species(from);
    species(to).aload(a).aconst_null();
    call(
        "convert",
        Kind.LOAD,
        to,
        "VectorConvertOp",
        PAYLOAD,
        CD_int,
        CD_Class,
        CD_Class,
        CD_int,
        CD_Class,
        CD_Class,
        CD_int,
        PAYLOAD,
        SPECIES);
    code.checkcast(types[to]);
  }

  void binary(Kind kind, int lane, int a, int b) {
    if (kind == Kind.SELECT_FROM) {
      masked(lane, false).aload(a).aload(b).aconst_null();
      call(
          "selectFromOp",
          kind,
          lane,
          "VectorSelectFromOp",
          VECTOR,
          CD_Class,
          CD_Class,
          CD_Class,
          CD_int,
          VECTOR,
          VECTOR,
          MASK);
    } else {
      code.loadConstant(opcode(kind));
      masked(lane, false).aload(a).aload(b).aconst_null();
      call(
          "binaryOp",
          kind,
          lane,
          "BinaryOperation",
          PAYLOAD,
          CD_int,
          CD_Class,
          CD_Class,
          CD_Class,
          CD_int,
          PAYLOAD,
          PAYLOAD,
          MASK);
    }
    code.checkcast(types[lane]);
  }

  /** Pops the count, which is an int. */
  void shift(Kind kind, int lane, int a) {
    code.istore(number).loadConstant(opcode(kind));
    masked(lane, false).aload(a).iload(number).aconst_null();
    call(
        "broadcastInt",
        kind,
        lane,
        "VectorBroadcastIntOp",
        VECTOR,
        CD_int,
        CD_Class,
        CD_Class,
        CD_Class,
        CD_int,
        VECTOR,
        CD_int,
        MASK);
    code.checkcast(types[lane]);
  }

  /** Takes each lane from {@code yes} where the comparison holds, and elsewhere from {@code no}. */
  void compare(Kind kind, int lane, int a, int b, int yes, int no) {
    masked(lane, true).aload(no).aload(yes).loadConstant(opcode(kind));
    masked(lane, true).aload(a).aload(b).aconst_null();
    call(
        "compare",
        kind,
        lane,
        "VectorCompareOp",
        MASK,
        CD_int,
        CD_Class,
        CD_Class,
        CD_Class,
        CD_int,
        VECTOR,
        VECTOR,
        MASK);
    call(
        "blend",
        kind,
        lane,
        "VectorBlendOp",
        VECTOR,
        CD_Class,
        CD_Class,
        CD_Class,
        CD_int,
        VECTOR,
        VECTOR,
        MASK);
    code.checkcast(types[lane]);
  }

  private void place() {
    code.aload(object).lload(number).loadConstant(Unchecked.byteBase()).ladd().iconst_0();
  }

  private CodeBuilder species(int lane) {
    code.ldc(types[lane]);
    return elements(lane);
  }

  private CodeBuilder masked(int lane, boolean hasMask) {
    code.ldc(types[lane]);
    var _ =
        hasMask
            ? code.ldc(HiddenClass.desc(HostVectors.mask(lane).getClass()))
            : code.aconst_null();
    return elements(lane);
  }

  private CodeBuilder elements(int lane) {
    host.push(
        code,
        switch (lane) {
          case 1 -> byte.class;
          case 2 -> short.class;
          case 4 -> int.class;
          case 8 -> long.class;
          default -> double.class;
        },
        CD_Class);
    return code.loadConstant(size / (lane == DOUBLES ? Double.BYTES : lane));
  }

  private CodeBuilder fallback(Kind kind, int lane) {
    host.push(
        code,
        fallbacks.computeIfAbsent(
            kind.ordinal() << 4 | lane, _ -> new Fallback(kind, size, lane, monitor, checks)),
        FALLBACK);
    return code;
  }

  /** An intrinsic's last parameter is its fallback, of the type that {@code last} names. */
  private void call(
      String name, Kind kind, int lane, String last, ClassDesc result, ClassDesc... parameters) {
    MethodTypeDesc type =
        MethodTypeDesc.of(result, parameters)
            .insertParameterTypes(parameters.length, SUPPORT.nested(last));
    fallback(kind, lane).invokestatic(SUPPORT, name, type);
  }

  private static int opcode(Kind kind) {
    return switch (kind) {
      case ADD -> VectorSupport.VECTOR_OP_ADD;
      case SUB -> VectorSupport.VECTOR_OP_SUB;
      case MUL -> VectorSupport.VECTOR_OP_MUL;
      case AND -> VectorSupport.VECTOR_OP_AND;
      case OR -> VectorSupport.VECTOR_OP_OR;
      case XOR -> VectorSupport.VECTOR_OP_XOR;
      case MIN -> VectorSupport.VECTOR_OP_MIN;
      case MAX -> VectorSupport.VECTOR_OP_MAX;
      case UMIN -> VectorSupport.VECTOR_OP_UMIN;
      case UMAX -> VectorSupport.VECTOR_OP_UMAX;
      case SADD -> VectorSupport.VECTOR_OP_SADD;
      case SSUB -> VectorSupport.VECTOR_OP_SSUB;
      case SUADD -> VectorSupport.VECTOR_OP_SUADD;
      case SUSUB -> VectorSupport.VECTOR_OP_SUSUB;
      case LSHL -> VectorSupport.VECTOR_OP_LSHIFT;
      case LSHR -> VectorSupport.VECTOR_OP_URSHIFT;
      case ASHR -> VectorSupport.VECTOR_OP_RSHIFT;
      case EQ -> VectorSupport.BT_eq;
      case GT -> VectorSupport.BT_gt;
      default -> throw new IllegalArgumentException(kind.name());
    };
  }
}
