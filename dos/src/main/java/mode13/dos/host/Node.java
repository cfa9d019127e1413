package mode13.dos.host;

import java.nio.file.Path;
import java.nio.file.attribute.FileTime;

/** A host file or folder. */
record Node(Path file, boolean isFolder, boolean isReadOnly, long size, FileTime modified) {
  Node asWritable() {
    return new Node(file, isFolder, false, size, modified);
  }
}
