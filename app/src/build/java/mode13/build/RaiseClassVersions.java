package mode13.build;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * Copies a jar, and gives its Java 5 classes (picocli's) stack maps and a later version. The AOT
 * cache leaves out classes that old, which would cost every start 200 ms.
 */
public final class RaiseClassVersions {
  private static final ClassFile CLASS_FILE =
      ClassFile.of(
          ClassFile.ConstantPoolSharingOption.NEW_POOL,
          ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
          ClassFile.ClassHierarchyResolverOption.of(
              ClassHierarchyResolver.ofResourceParsing(ClassLoader.getSystemClassLoader())));

  private RaiseClassVersions() {}

  /** Takes the jar to read, which must be on the class path, and the jar to write. */
  public static void main(String[] args) throws IOException {
    try (var in = new ZipInputStream(Files.newInputStream(Path.of(args[0])));
        var out = new ZipOutputStream(Files.newOutputStream(Path.of(args[1])))) {
      out.setLevel(Deflater.BEST_SPEED);
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        byte[] bytes = in.readAllBytes();
        out.putNextEntry(new ZipEntry(entry.getName()));
        out.write(entry.getName().endsWith(".class") ? raise(bytes) : bytes);
      }
    }
  }

  private static byte[] raise(byte[] bytes) {
    ClassModel model = CLASS_FILE.parse(bytes);
    if (model.majorVersion() > ClassFile.JAVA_5_VERSION) {
      return bytes;
    }
    ClassTransform setVersion =
        (builder, element) ->
            builder.with(
                element instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                    : element);
    // A transform would copy unchanged code as it is, without stack maps; a new pool forbids that.
    return CLASS_FILE.transformClass(
        model,
        setVersion.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)));
  }
}
