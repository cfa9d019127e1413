package mode13.dos.host;

import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.function.Consumer;
import mode13.dos.image.ImageUse;
import mode13.dos.image.WritableImage.DroppedWrites;
import org.jspecify.annotations.Nullable;

/** The real host: folders and disk images as drives, and the process's standard streams. */
public final class LocalHost implements Host, Closeable {
  /** A file that a machine is booted with. */
  public interface BootImage {
    byte[] read(long position, int length) throws IOException;
  }

  private final StandardStreams streams;
  private final Consumer<String> warn;
  private final Map<Character, Drive> drives = new TreeMap<>();
  private final FolderDrives folders;
  private final Map<Character, FatDrive> disks = new TreeMap<>();
  private final List<BootImage> images = new ArrayList<>();

  /** File times are shown as local times of {@code zone}. */
  public LocalHost(Map<Character, Drive> drives, StandardStreams streams, ZoneId zone)
      throws IOException {
    this(drives, streams, TimeZone.getTimeZone(zone), _ -> {});
  }

  /** The listener hears what is wrong with an image, and where writes to one are kept. */
  public LocalHost(
      Map<Character, Drive> drives, StandardStreams streams, TimeZone zone, Consumer<String> warn)
      throws IOException {
    this.streams = streams;
    this.warn = warn;
    drives.forEach((letter, drive) -> this.drives.put(Character.toUpperCase(letter), drive));
    Map<Character, Drive> inFolders = new TreeMap<>(this.drives);
    inFolders.values().removeIf(drive -> drive.image() != null);
    folders = new FolderDrives(inFolders, zone);
    try {
      folders.remount(Map.of());
      mountImages(Map.of());
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Adds a file for {@link #readImage}. They are numbered from 0, in the order of these calls. */
  public void addImage(BootImage image) {
    images.add(image);
  }

  /** Passes on the small writes that are still held, so that other programs see them. */
  public void flush() {
    folders.flush();
    for (FatDrive disk : disks.values()) {
      disk.flush();
    }
  }

  @Override
  public void close() throws IOException {
    flush();
    try {
      folders.unmount();
    } finally {
      for (FatDrive disk : disks.values()) {
        disk.close();
      }
    }
  }

  @Override
  public Connection connection() {
    return streams.connection();
  }

  @Override
  public byte[] readInput(int limit, boolean wait) {
    return streams.readInput(limit, wait);
  }

  @Override
  public void writeOutput(byte[] data, boolean error) {
    streams.writeOutput(data, error);
  }

  @Override
  public int drives() {
    int letters = 0;
    for (char letter : drives.keySet()) {
      letters |= 1 << letter - 'A';
    }
    return letters;
  }

  @Override
  public @Nullable DirectoryEntry find(String path) {
    return driveOf(path).find(path);
  }

  @Override
  public List<DirectoryEntry> list(String folder, String pattern, boolean longNames) {
    return driveOf(folder).list(folder, pattern, longNames);
  }

  @Override
  public DirectoryEntry create(String path) {
    return driveOf(path).create(path);
  }

  @Override
  public @Nullable DirectoryEntry open(String path, boolean forWriting) {
    return driveOf(path).open(path, forWriting);
  }

  @Override
  public byte[] read(String path, long position, int length) {
    return driveOf(path).read(path, position, length);
  }

  @Override
  public int write(String path, long position, byte[] data) {
    return driveOf(path).write(path, position, data);
  }

  @Override
  public long size(String path) {
    return driveOf(path).size(path);
  }

  @Override
  public void resize(String path, long size) {
    driveOf(path).resize(path, size);
  }

  @Override
  public boolean isSameFile(String first, String second) {
    return driveOf(first).equals(driveOf(second)) && driveOf(first).isSameFile(first, second);
  }

  @Override
  public boolean isUnreadable(String path) {
    return driveOf(path).isUnreadable(path);
  }

  @Override
  public void close(String path) {
    driveOf(path).close(path);
  }

  @Override
  public void makeFolder(String path) {
    driveOf(path).makeFolder(path);
  }

  @Override
  public void delete(String path) {
    driveOf(path).delete(path);
  }

  @Override
  public boolean deleteLink(String path) {
    return driveOf(path).deleteLink(path);
  }

  @Override
  public void rename(String from, String to) {
    if (Names.drive(from) != Names.drive(to)) {
      throw new DosException(DosError.NOT_SAME_DEVICE);
    }
    driveOf(from).rename(from, to);
  }

  @Override
  public void setAttributes(String path, int attributes) {
    driveOf(path).setAttributes(path, attributes);
  }

  @Override
  public void setStamp(String path, int stamp, boolean lasting) {
    driveOf(path).setStamp(path, stamp, lasting);
  }

  @Override
  public long freeSpace(String path) {
    return driveOf(path).freeSpace(path);
  }

  @Override
  public @Nullable VolumeInfo volume(String path) {
    return driveOf(path).volume(path);
  }

  @Override
  public void setLabel(String path, String label, int stamp) {
    driveOf(path).setLabel(path, label, stamp);
  }

  @Override
  public byte[] readImage(int image, long position, int length) {
    if (image >= images.size()) {
      throw new DosException(DosError.FILE_NOT_FOUND, "the run was started without it");
    }
    try {
      return images.get(image).read(position, length);
    } catch (IOException e) {
      throw FolderDrives.failure(e);
    }
  }

  FolderDrives folders() {
    return folders;
  }

  /** By letter. */
  Map<String, DroppedWrites> droppedWrites() throws IOException {
    Map<String, DroppedWrites> all = new TreeMap<>();
    for (var disk : disks.entrySet()) {
      DroppedWrites dropped = disk.getValue().dropped();
      if (dropped != null) {
        all.put(String.valueOf(disk.getKey()), dropped);
      }
    }
    return all;
  }

  /** Mounts the images afresh, with the writes that a snapshot has for them. */
  void mountImages(Map<String, DroppedWrites> dropped) throws IOException {
    for (var drive : drives.entrySet()) {
      ImageUse image = drive.getValue().image();
      FatDrive old = disks.remove(drive.getKey());
      if (old != null) {
        old.close();
      }
      if (image != null) {
        DroppedWrites writes = dropped.get(String.valueOf(drive.getKey()));
        disks.put(
            drive.getKey(), new FatDrive(image, drive.getValue().dropsWrites(), writes, warn));
      }
    }
  }

  private FileHost driveOf(String path) {
    FatDrive disk = disks.isEmpty() ? null : disks.get(path.charAt(0));
    return disk == null ? folders : disk;
  }
}
