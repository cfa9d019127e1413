package mode13.dos.host;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import mode13.dos.host.SavedDrives.DriveState;
import org.jspecify.annotations.Nullable;

/** The drives that are folders of the host. They share its open files, and a quota. */
final class FolderDrives implements FileHost {
  private final Map<Character, Drive> drives;
  private final TimeZone zone;
  private final Map<Character, Mount> mounts = new HashMap<>();
  private final List<Path> scratchFolders = new ArrayList<>();
  private final Quota quota = new Quota();

  private final BufferCache buffers = new BufferCache();

  FolderDrives(Map<Character, Drive> drives, TimeZone zone) {
    this.drives = drives;
    this.zone = zone;
  }

  void flush() {
    buffers.flush();
  }

  /** Completes the guest's files, and deletes scratch layers. */
  void unmount() throws IOException {
    flush();
    try {
      buffers.releaseAll();
    } finally {
      for (Path folder : scratchFolders) {
        OverlayVolume.deleteTree(folder);
      }
      scratchFolders.clear();
    }
  }

  @Override
  public void close(String path) {
    try {
      buffers.release(path);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public @Nullable DirectoryEntry find(String path) {
    return ask(path, (mount, place) -> place.node() == null ? null : mount.describe(place));
  }

  @Override
  public List<DirectoryEntry> list(String folder, String pattern, boolean longNames) {
    return ask(folder, (mount, place) -> mount.list(place, pattern, longNames));
  }

  @Override
  public DirectoryEntry create(String path) {
    return ask(
        path,
        (mount, place) -> {
          if (place.node() == null) {
            add(mount, place, false);
          } else {
            buffers.release(place.path());
            mount.empty(place);
            quota.resized(place.existing().size(), 0);
          }
          Mount.ResolvedPath made = mount.locate(path);
          if (mount.isShared()) {
            // It is this run's turn at the file from now, not from its first write.
            buffers.open(mount, made, true);
          }
          return mount.describe(made);
        });
  }

  @Override
  public @Nullable DirectoryEntry open(String path, boolean forWriting) {
    return ask(
        path,
        (mount, place) -> {
          if (place.node() == null) {
            return null;
          }
          buffers.open(mount, place, forWriting);
          return mount.describe(place);
        });
  }

  @Override
  public byte[] read(String path, long position, int length) {
    try {
      return buffer(path, false).read(position, length);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public int write(String path, long position, byte[] data) {
    FileBuffer buffer = buffer(path, true);
    long before = buffer.knownSize();
    int allowed = Math.clamp(before + quota.bytes() - position, 0, data.length);
    try {
      int written = buffer.write(position, data, allowed);
      quota.resized(before, buffer.knownSize());
      return written;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public long size(String path) {
    try {
      return buffer(path, false).size();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void resize(String path, long size) {
    FileBuffer buffer = buffer(path, true);
    long before = buffer.knownSize();
    if (size - before > quota.bytes()) {
      throw new DosException(DosError.ACCESS_DENIED);
    }
    try {
      buffer.resize(size);
      quota.resized(before, size);
    } catch (IOException _) {
      throw new DosException(DosError.ACCESS_DENIED);
    }
  }

  @Override
  public boolean isSameFile(String first, String second) {
    FileNode one = node(first);
    FileNode other = node(second);
    try {
      return one != null && other != null && Files.isSameFile(one.file(), other.file());
    } catch (IOException _) {
      return false; // one has just gone
    }
  }

  @Override
  public boolean isUnreadable(String path) {
    FileNode node = node(path);
    return node != null && !Files.isReadable(node.file());
  }

  @Override
  public void makeFolder(String path) {
    change(path, (mount, place) -> add(mount, place, true));
  }

  @Override
  public void delete(String path) {
    change(
        path,
        (mount, place) -> {
          buffers.release(place.path());
          mount.delete(place);
          quota.deleted(place.existing().size());
        });
  }

  @Override
  public boolean deleteLink(String path) {
    return ask(
        path,
        (mount, place) -> {
          buffers.releaseAll();
          return mount.deleteLink(place);
        });
  }

  @Override
  public void rename(String from, String to) {
    change(
        from,
        (mount, place) -> {
          buffers.releaseAll();
          mount.rename(place, mount.locate(to), Names.last(to));
        });
  }

  @Override
  public void setAttributes(String path, int attributes) {
    change(path, (mount, place) -> mount.setAttributes(place, attributes));
  }

  @Override
  public void setStamp(String path, int stamp, boolean lasting) {
    change(path, (mount, place) -> mount.setStamp(place, stamp, lasting));
  }

  @Override
  public long freeSpace(String path) {
    return Math.min(quota.bytes(), mountOf(path).freeSpace());
  }

  @Override
  public @Nullable VolumeInfo volume(String path) {
    return null;
  }

  @Override
  public void setLabel(String path, String label, int stamp) {
    throw new DosException(DosError.ACCESS_DENIED);
  }

  Map<Character, Mount> mounts() {
    return mounts;
  }

  Quota quota() {
    return quota;
  }

  /** Mounts the drives afresh. One whose state has writes that were to be dropped goes on so. */
  void remount(Map<String, DriveState> states) throws IOException {
    unmount();
    for (var drive : drives.entrySet()) {
      char letter = drive.getKey();
      DriveState state = states.get(String.valueOf(letter));
      boolean scratch = state != null && !state.scratch().isEmpty();
      Mount mount = mount(scratch ? drive.getValue().readOnly() : drive.getValue());
      if (state != null) {
        mount.restore(state);
      }
      mounts.put(letter, mount);
    }
  }

  /** Null if the path's drive or folder is missing. */
  Mount.@Nullable ResolvedPath placeOf(String path) {
    try {
      return ask(path, (_, place) -> place);
    } catch (DosException _) {
      return null;
    }
  }

  private interface PathQuery<T extends @Nullable Object> {
    T answer(Mount mount, Mount.ResolvedPath place) throws IOException;
  }

  private interface PathUpdate {
    void make(Mount mount, Mount.ResolvedPath place) throws IOException;
  }

  private <T extends @Nullable Object> T ask(String path, PathQuery<T> question) {
    flush();
    Mount mount = mountOf(path);
    try {
      return question.answer(mount, mount.locate(path));
    } catch (IOException e) {
      throw failure(e);
    } catch (InvalidPathException _) {
      throw new DosException(DosError.PATH_NOT_FOUND);
    }
  }

  private @Nullable FileNode node(String path) {
    try {
      return ask(path, (_, place) -> place.node());
    } catch (DosException _) {
      return null;
    }
  }

  private void change(String path, PathUpdate change) {
    ask(
        path,
        (mount, place) -> {
          change.make(mount, place);
          return place;
        });
  }

  private void add(Mount mount, Mount.ResolvedPath place, boolean folder) throws IOException {
    quota.requireFile();
    mount.create(place, folder);
    quota.created();
  }

  private FileBuffer buffer(String path, boolean forWriting) {
    FileBuffer cached = buffers.get(path);
    if (cached != null && (cached.isWritable() || !forWriting)) {
      return cached;
    }
    return ask(path, (mount, place) -> buffers.open(mount, place, forWriting));
  }

  Mount mountOf(String path) {
    Mount mount = mounts.get(path.charAt(0));
    if (mount == null) {
      throw new DosException(DosError.PATH_NOT_FOUND);
    }
    return mount;
  }

  private Mount mount(Drive drive) throws IOException {
    Path written = drive.folder();
    Volume volume = new FolderVolume(written, drive.showsSubfolders(), drive.hidden());
    if (drive.changes() != null) {
      written = drive.changes();
      volume = new OverlayVolume(volume, written, true);
    }
    if (drive.dropsWrites()) {
      written = Files.createTempDirectory("mode13-scratch");
      scratchFolders.add(written);
      volume = new OverlayVolume(volume, written, false);
    }
    return new Mount(volume, written, drive.dropsWrites(), zone);
  }

  /** A refusal that concerns one file is an ordinary error; anything else is a critical one. */
  static DosException failure(IOException e) {
    return new DosException(
        switch (e) {
          case NoSuchFileException _ -> DosError.FILE_NOT_FOUND;
          case FileSystemException _ -> DosError.ACCESS_DENIED;
          default -> DosError.GENERAL_FAILURE;
        });
  }
}
