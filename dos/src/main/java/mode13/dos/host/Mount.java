package mode13.dos.host;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.TreeMap;
import mode13.dos.host.SavedDrives.DriveState;
import org.jspecify.annotations.Nullable;

/** A volume under its drive letter: it turns the guest's names into the host's. */
final class Mount {
  /**
   * Where a guest's path leads.
   *
   * @param file the path within the volume, or the one that a new file would get
   * @param path the guest's path, in long names
   * @param node what is there, if anything
   */
  record ResolvedPath(String file, String path, String alias, @Nullable FileNode node) {
    FileNode existing() {
      if (node == null) {
        throw new DosException(DosError.FILE_NOT_FOUND);
      }
      return node;
    }
  }

  /** The guest's time of writing, which holds until somebody else writes the file. */
  record Written(long hostTime, int stamp) {}

  private static final int REMEMBERED_ATTRIBUTES =
      DirectoryEntry.HIDDEN | DirectoryEntry.SYSTEM | DirectoryEntry.ARCHIVE;

  private Volume volume;
  private final Path disk;
  private final boolean dropsWrites;
  private final TimeZone zone;
  private final Map<String, FolderIndex> indexes = new HashMap<>();

  private @Nullable FileNode root;

  // The host has no place for these two, so they last for the run.
  private final Map<String, Integer> attributes = new HashMap<>();
  private final Map<String, Written> stamps = new HashMap<>();

  /**
   * The guest's writes go to the disk that holds {@code disk}: to that folder, if they are dropped.
   */
  Mount(Volume volume, Path disk, boolean dropsWrites, TimeZone zone) {
    this.dropsWrites = dropsWrites;
    this.volume = volume;
    this.disk = disk;
    this.zone = zone;
  }

  ResolvedPath locate(String path) throws IOException {
    if (root == null) {
      root = volume.node("");
    }
    var place = new ResolvedPath("", Names.root(Names.drive(path)), "", root);
    for (String name : Names.split(path)) {
      place = step(requireFolder(place), name);
    }
    return place;
  }

  DirectoryEntry describe(ResolvedPath place) {
    FileNode node = place.existing();
    int kind =
        node.isFolder() ? DirectoryEntry.FOLDER : node.isReadOnly() ? DirectoryEntry.READ_ONLY : 0;
    int bits =
        kind | attributes.getOrDefault(place.file, node.isFolder() ? 0 : DirectoryEntry.ARCHIVE);
    Written written = stamps.get(place.file);
    int stamp =
        written != null && written.hostTime == node.modified().to(NANOSECONDS)
            ? written.stamp
            : Stamp.pack(Stamp.localTime(node.modified().toMillis(), zone));
    return new DirectoryEntry(
        place.path, place.alias, bits, node.isFolder() ? 0 : node.size(), stamp);
  }

  List<DirectoryEntry> list(ResolvedPath folder, String pattern, boolean longNames)
      throws IOException {
    FolderIndex index = index(requireFolder(folder).file, true);
    var entries = new TreeMap<String, DirectoryEntry>();
    for (FolderIndex.Name name : index.all()) {
      if (Names.matches(pattern, name.longName(), name.alias(), longNames)) {
        ResolvedPath place = place(folder, index, name);
        if (place.node != null) {
          entries.put(Names.upper(name.longName()), describe(place));
        }
      }
    }
    return List.copyOf(entries.values());
  }

  Path writable(ResolvedPath place) throws IOException {
    return volume.writable(requireWritable(place).file, true);
  }

  void empty(ResolvedPath place) throws IOException {
    Path file = volume.writable(requireWritable(place).file, false);
    try (var channel =
        FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.CREATE)) {
      if (isShared()) {
        WriteLock.acquire(channel, file);
      }
      channel.truncate(0);
    }
  }

  boolean isShared() {
    return volume.isShared();
  }

  void create(ResolvedPath place, boolean folder) throws IOException {
    Path file = volume.writable(requireVacant(place).file, false);
    if (folder) {
      Files.createDirectory(file);
    } else {
      createFile(file);
    }
    if (folder && volume.node(place.file) == null) {
      volume.delete(place.file);
      throw new DosException(DosError.ACCESS_DENIED, "this drive has no subfolders");
    }
    added(place.file);
  }

  void delete(ResolvedPath place) throws IOException {
    if (place.existing().isReadOnly() || place.file.isEmpty()) {
      throw new DosException(DosError.ACCESS_DENIED);
    }
    // The host would remove a link to a folder, however much the folder holds.
    if (place.existing().isFolder() && !volume.names(place.file).isEmpty()) {
      throw new DosException(DosError.ACCESS_DENIED);
    }
    volume.delete(place.file);
    removed(place.file);
  }

  /** Under a scratch layer a link stands for a copy, so there is nothing to spare. */
  boolean deleteLink(ResolvedPath place) throws IOException {
    if (dropsWrites || place.file.isEmpty() || !HostPaths.isLink(place.existing().file())) {
      return false;
    }
    volume.delete(place.file);
    removed(place.file);
    return true;
  }

  /** A file may take its own name in another letter case, spelled as {@code newName}. */
  void rename(ResolvedPath from, ResolvedPath to, String newName) throws IOException {
    from.existing();
    String target =
        to.file.equals(from.file)
            ? Volume.child(Volume.parent(to.file), newName)
            : requireVacant(to).file;
    if (from.file.isEmpty() || target.startsWith(from.file + '/')) {
      throw new DosException(DosError.ACCESS_DENIED);
    }
    if (!target.equals(from.file)) {
      volume.move(from.file, target);
      carryOver(attributes, from.file, target);
      carryOver(stamps, from.file, target);
      removed(from.file);
      added(target);
    }
  }

  void setAttributes(ResolvedPath place, int bits) throws IOException {
    FileNode node = place.existing();
    boolean readOnly = !node.isFolder() && (bits & DirectoryEntry.READ_ONLY) != 0;
    if (readOnly != node.isReadOnly()
        && !volume.writable(place.file, true).toFile().setWritable(!readOnly, !readOnly)) {
      throw new DosException(DosError.ACCESS_DENIED);
    }
    attributes.put(place.file, bits & REMEMBERED_ATTRIBUTES);
  }

  void setStamp(ResolvedPath place, int stamp, boolean lasting) throws IOException {
    if (place.node == null) {
      return;
    }
    FileTime time = place.node.modified();
    if (lasting) {
      time = FileTime.from(Stamp.unpack(stamp).atZone(zone.toZoneId()).toInstant());
      Files.setLastModifiedTime(volume.writable(place.file, true), time);
    }
    stamps.put(place.file, new Written(time.to(NANOSECONDS), stamp));
  }

  boolean dropsWrites() {
    return dropsWrites;
  }

  /** From now on the file is left alone, and a copy in the folder stands in for it. */
  void divert(ResolvedPath place, Path folder) {
    volume = new DivertedVolume(volume, place.file, folder);
  }

  DriveState state() throws IOException {
    Map<String, String> aliases = new TreeMap<>();
    indexes.forEach(
        (folder, index) ->
            index.shown().forEach((name, alias) -> aliases.put(Volume.child(folder, name), alias)));
    List<FileCopy> scratch = dropsWrites ? FileCopy.ofTree(disk) : List.of();
    return new DriveState(aliases, new TreeMap<>(attributes), new TreeMap<>(stamps), scratch);
  }

  /** Only for a mount that is still unused. */
  void restore(DriveState state) throws IOException {
    state
        .aliases()
        .forEach(
            (file, alias) -> knownIndex(Volume.parent(file)).reserve(Volume.name(file), alias));
    attributes.putAll(state.attributes());
    stamps.putAll(state.stamps());
    if (dropsWrites) {
      FileCopy.replaceTree(disk, state.scratch());
    }
  }

  long freeSpace() {
    Path existing = disk.toAbsolutePath();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    return existing.toFile().getUsableSpace();
  }

  /** Another run may have made the file since this one looked. Both then write to it in turn. */
  private void createFile(Path file) throws IOException {
    try {
      Files.createFile(file);
    } catch (FileAlreadyExistsException e) {
      if (!isShared() || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
        throw e;
      }
    }
  }

  private ResolvedPath step(ResolvedPath folder, String guestName) throws IOException {
    FolderIndex index = index(folder.file, false);
    if (index.find(guestName) == null && Names.isLongName(guestName)) {
      // A folder's time is too coarse to show a file made just after the last look.
      for (String guess : List.of(guestName, guestName.toLowerCase(Locale.ROOT))) {
        if (volume.probe(Volume.child(folder.file, guess)) != null) {
          index = index(folder.file, true);
        }
      }
    }
    FolderIndex.Name name = index.find(guestName);
    return name != null
        ? place(folder, index, name)
        : new ResolvedPath(
            Volume.child(folder.file, guestName), Names.child(folder.path, guestName), "", null);
  }

  private ResolvedPath place(ResolvedPath folder, FolderIndex index, FolderIndex.Name name)
      throws IOException {
    index.reserve(name.host(), name.alias());
    String file = Volume.child(folder.file, name.host());
    String path = Names.child(folder.path, name.longName());
    return new ResolvedPath(file, path, name.alias(), volume.node(file));
  }

  private FolderIndex index(String folder, boolean afresh) throws IOException {
    FolderIndex index = knownIndex(folder);
    long version = volume.version(folder);
    if (afresh || !index.isAt(version)) {
      index.update(volume.names(folder));
      index.setVersion(version);
    }
    return index;
  }

  private FolderIndex knownIndex(String folder) {
    FolderIndex index = indexes.get(folder);
    if (index == null) {
      index = new FolderIndex();
      indexes.put(folder, index);
    }
    return index;
  }

  // The guest's own changes go straight into the index, so that none costs a new listing.

  private void added(String file) throws IOException {
    indexAfterChange(file).add(Volume.name(file));
  }

  private void removed(String file) throws IOException {
    indexAfterChange(file).remove(Volume.name(file));
    indexes.remove(file);
    attributes.remove(file);
    stamps.remove(file);
  }

  private FolderIndex indexAfterChange(String file) throws IOException {
    FolderIndex index = Objects.requireNonNull(indexes.get(Volume.parent(file)));
    index.setVersion(volume.version(Volume.parent(file)));
    return index;
  }

  private static <T> void carryOver(Map<String, T> facts, String from, String to) {
    T fact = facts.get(from);
    if (fact != null) {
      facts.put(to, fact);
    }
  }

  private static ResolvedPath requireFolder(ResolvedPath place) {
    if (place.node == null || !place.node.isFolder()) {
      throw new DosException(DosError.PATH_NOT_FOUND);
    }
    return place;
  }

  private static ResolvedPath requireWritable(ResolvedPath place) {
    if (place.existing().isFolder() || place.existing().isReadOnly()) {
      throw new DosException(DosError.ACCESS_DENIED);
    }
    return place;
  }

  private static ResolvedPath requireVacant(ResolvedPath place) {
    if (place.node != null || HostPaths.namesDevice(place.file)) {
      throw new DosException(DosError.ACCESS_DENIED);
    }
    if (!Names.isLongName(Names.last(place.path))) {
      throw new DosException(DosError.PATH_NOT_FOUND);
    }
    return place;
  }
}
