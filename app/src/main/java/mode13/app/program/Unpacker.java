package mode13.app.program;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mode13.app.io.HostFiles;
import org.apache.commons.io.IOUtils;

/** Unpacks an archive that may be hostile. Links are checked, but not made. */
final class Unpacker {
  static final int MAX_ENTRIES = 100_000;
  static final long MAX_BYTES = 2L << 30;

  private final Path folder;
  private final List<Path> files = new ArrayList<>();
  private int entries;
  private long declaredBytes;
  private long writtenBytes;

  private Unpacker(Path folder) {
    this.folder = folder;
  }

  /** Returns the files. Nothing is written unless every entry passes. */
  static List<Path> unpack(Path archive, Path folder) throws IOException {
    var unpacker = new Unpacker(folder);
    try {
      Archive.forEach(archive, unpacker::check);
      Archive.forEach(archive, unpacker::write);
    } catch (RuntimeException e) {
      // The readers throw all sorts on damaged headers.
      throw new IOException("it is damaged", e);
    }
    return unpacker.files;
  }

  private void check(Archive.Entry entry) throws IOException {
    if (++entries > MAX_ENTRIES) {
      throw new IOException("it has more than the limit of 100,000 entries");
    }
    declaredBytes += Math.clamp(entry.size(), 0, MAX_BYTES + 1);
    checkSize(declaredBytes);
    Path target = inside(folder, entry.name(), entry);
    if (entry.link() != null) {
      inside(HostFiles.folderOf(target), entry.link(), entry);
    }
  }

  private void write(Archive.Entry entry) throws IOException {
    Path target = inside(folder, entry.name(), entry);
    if (entry.link() != null || isLitter(folder.relativize(target))) {
      return;
    }
    if (entry.isFolder() || entry.name().endsWith("\\")) {
      Files.createDirectories(target);
      return;
    }
    Files.createDirectories(HostFiles.folderOf(target));
    try (OutputStream out = Files.newOutputStream(target)) {
      writtenBytes +=
          IOUtils.copyLarge(entry.content().get(), out, 0, MAX_BYTES + 1 - writtenBytes);
    }
    checkSize(writtenBytes);
    if (entry.time() != null) {
      Files.setLastModifiedTime(target, entry.time());
    }
    files.add(target);
  }

  private Path inside(Path from, String name, Archive.Entry entry) throws IOException {
    try {
      Path target = from.resolve(name.replace('\\', '/')).normalize();
      if (target.startsWith(folder) && name.indexOf(':') != 1) {
        return target;
      }
    } catch (InvalidPathException e) {
      throw new IOException("no file here can be named as its entry " + entry.name(), e);
    }
    throw new IOException("its entry " + entry.name() + " points outside the archive");
  }

  /** What archivers and file managers add, and the guest would never see. */
  private static boolean isLitter(Path relative) {
    for (Path part : relative) {
      if (part.toString().startsWith(".") || part.toString().equals("__MACOSX")) {
        return true;
      }
    }
    return false;
  }

  private static void checkSize(long bytes) throws IOException {
    if (bytes > MAX_BYTES) {
      throw new IOException("it unpacks to more than the limit of 2 GiB");
    }
  }
}
