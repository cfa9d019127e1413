package mode13.cpu.jit.bytecode;

import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Executable;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Tells HotSpot which of its tiers to compile a region at.
 *
 * <p>Left to itself it profiles every method, which halves its speed, and then optimises far more
 * of them than repay it. No flag chooses a tier for one method, so this goes through the interface
 * that -XX:+WhiteBoxAPI opens. Where that is closed it does nothing, and HotSpot chooses.
 */
public final class HostTiers {
  private static final int QUICK = 1;
  private static final int PROFILED = 3;
  private static final int OPTIMISED = 4;

  /** The JVM binds its functions to a class of this name in the boot loader. */
  private static final String NAME = "jdk.test.whitebox.WhiteBox";

  private static final @Nullable BiPredicate<Executable, Integer> WHITE_BOX = open();

  private HostTiers() {}

  /**
   * Has HotSpot's quick compiler compile it, and says whether that could. Without profiling,
   * HotSpot then leaves it alone.
   */
  public static boolean compile(CompiledCode code, boolean profiled) {
    return WHITE_BOX == null
        || WHITE_BOX.test(code.getClass().getDeclaredMethods()[0], profiled ? PROFILED : QUICK);
  }

  /** Optimises code that has been profiled. Profiling halves its speed, so that stops meanwhile. */
  public static void optimise(CompiledCode code, int size) {
    if (size > HotSpot.LONG_WAIT || optimiserBacklog() > 0) {
      var _ = compile(code, false);
    }
    optimiseNow(code);
  }

  /** Whether the launcher's options are in force. They also lift the limit on a method's size. */
  public static boolean isOpen() {
    return WHITE_BOX != null;
  }

  /** Has the optimiser compile generated code, with whatever profile it has. */
  public static void optimiseNow(Object code) {
    var _ = WHITE_BOX != null && WHITE_BOX.test(code.getClass().getDeclaredMethods()[0], OPTIMISED);
  }

  /** Whether {@link #pushIsOptimised} can be used. */
  public static boolean canTellTier() {
    return TierTest.WORKS;
  }

  /** Pushes whether this code has been through the optimiser. Each compiler makes it a constant. */
  public static void pushIsOptimised(CodeBuilder code) {
    code.invokestatic(ClassDesc.of(TierTest.CLASS), "isOptimised", TierTest.TYPE);
  }

  /** How many methods wait for the optimising compiler. */
  public static int optimiserBacklog() {
    return WHITE_BOX instanceof IntUnaryOperator queueSize ? queueSize.applyAsInt(OPTIMISED) : 0;
  }

  @SuppressWarnings("unchecked")
  private static @Nullable BiPredicate<Executable, Integer> open() {
    try {
      Class<?> type = defineInBootLoader(NAME, HostTiers::declare);
      var whiteBox = (IntUnaryOperator) type.getConstructor().newInstance();
      // Without the flag, this is the first step to fail.
      var _ = whiteBox.applyAsInt(OPTIMISED);
      return (BiPredicate<Executable, Integer>) whiteBox;
    } catch (ReflectiveOperationException | LinkageError _) {
      return null;
    }
  }

  private static Class<?> defineInBootLoader(String name, Consumer<ClassBuilder> members) {
    byte[] bytes = ClassFile.of().build(ClassDesc.of(name), members);
    return Unsafe.getUnsafe().defineClass(name, bytes, 0, bytes.length, null, null);
  }

  /**
   * The JDK has a method that is true for a constant in optimised code, and false in all other.
   * Only a class in its package may call it.
   */
  private static final class TierTest {
    static final String CLASS = "java.lang.invoke.Mode13TierTest";
    static final MethodTypeDesc TYPE = MethodTypeDesc.of(CD_boolean);
    static final boolean WORKS = define();

    private static boolean define() {
      try {
        defineInBootLoader(CLASS, TierTest::members);
        // HotSpot inlines a method only if the caller's loader has been asked for its class.
        return !(Boolean) Class.forName(CLASS).getMethod("isOptimised").invoke(null);
      } catch (ReflectiveOperationException | LinkageError _) {
        return false;
      }
    }

    private static void members(ClassBuilder type) {
      type.withFlags(ClassFile.ACC_PUBLIC)
          .withMethodBody(
              "isOptimised",
              TYPE,
              ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC,
              code ->
                  code.aconst_null()
                      .invokestatic(
                          ClassDesc.of("java.lang.invoke.MethodHandleImpl"),
                          "isCompileConstant",
                          MethodTypeDesc.of(CD_boolean, CD_Object))
                      .ireturn());
    }
  }

  private static void declare(ClassBuilder type) {
    ClassDesc self = ClassDesc.of(NAME);
    ClassDesc executable = HiddenClass.desc(Executable.class);
    var enqueue = MethodTypeDesc.of(CD_boolean, executable, CD_int, CD_int);
    var queueSize = MethodTypeDesc.of(CD_int, CD_int);
    type.withFlags(ClassFile.ACC_PUBLIC)
        .withInterfaceSymbols(
            HiddenClass.desc(BiPredicate.class), HiddenClass.desc(IntUnaryOperator.class))
        .withMethod(
            "registerNatives", MTD_void, ClassFile.ACC_NATIVE | ClassFile.ACC_STATIC, _ -> {})
        .withMethod("enqueueMethodForCompilation0", enqueue, ClassFile.ACC_NATIVE, _ -> {})
        .withMethod("getCompileQueueSize", queueSize, ClassFile.ACC_NATIVE, _ -> {})
        .withMethodBody(
            INIT_NAME,
            MTD_void,
            ClassFile.ACC_PUBLIC,
            code ->
                code.aload(0)
                    .invokespecial(CD_Object, INIT_NAME, MTD_void)
                    .invokestatic(self, "registerNatives", MTD_void)
                    .return_())
        .withMethodBody(
            "test",
            MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object),
            ClassFile.ACC_PUBLIC,
            code ->
                code.aload(0)
                    .aload(1)
                    .checkcast(executable)
                    .aload(2)
                    .checkcast(CD_Integer)
                    .invokevirtual(CD_Integer, "intValue", MethodTypeDesc.of(CD_int))
                    .iconst_m1()
                    .invokevirtual(self, "enqueueMethodForCompilation0", enqueue)
                    .ireturn())
        .withMethodBody(
            "applyAsInt",
            queueSize,
            ClassFile.ACC_PUBLIC,
            code ->
                code.aload(0)
                    .iload(1)
                    .invokevirtual(self, "getCompileQueueSize", queueSize)
                    .ireturn());
  }
}
