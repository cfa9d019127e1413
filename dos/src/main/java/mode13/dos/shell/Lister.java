package mode13.dos.shell;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Locale;
import mode13.dos.host.DosError;
import mode13.dos.host.DosException;
import mode13.dos.host.Entry;
import mode13.dos.host.Names;
import mode13.dos.host.Stamp;
import org.jspecify.annotations.Nullable;

/** The DIR command, with /A, /B, /S and /W. Names are always in order, so /O and /P do nothing. */
final class Lister {
  private static final int WIDE_COLUMNS = 5;
  private static final int MAX_FOLDERS = 100_000;

  private final Context context;
  private final Arguments arguments;
  private final boolean bare;

  /** What follows /A, such as {@code D} or {@code -D}; null without it. */
  private final @Nullable String wantedAttributes;

  private int fileCount;
  private int folderCount;
  private long bytes;

  Lister(Context context, Arguments arguments) {
    this.context = context;
    this.arguments = arguments;
    bare = arguments.has("B");
    wantedAttributes =
        arguments.switches().stream()
            .filter(option -> option.startsWith("A"))
            .map(option -> option.substring(1))
            .findFirst()
            .orElse(null);
  }

  static String volumeLine(String path) {
    return " Volume in drive " + path.charAt(0) + " has no label";
  }

  void list() {
    List<String> names = arguments.require(0, 1);
    String path = context.pattern(names.isEmpty() ? "." : names.getFirst());
    String pattern = Names.last(path);
    if (!bare) {
      context.printLine(Context.NEW_LINE + volumeLine(path));
    }
    var folders = new ArrayDeque<>(List.of(Names.parent(path)));
    for (int visited = 0; !folders.isEmpty() && visited < MAX_FOLDERS; visited++) {
      String folder = folders.removeFirst();
      listFolder(folder, pattern.indexOf('.') < 0 ? pattern + ".*" : pattern);
      if (arguments.has("S")) {
        subfolders(folder).reversed().forEach(folders::addFirst);
      }
    }
    if (fileCount + folderCount == 0) {
      throw new DosException(DosError.FILE_NOT_FOUND);
    }
    if (!bare) {
      long free = context.files.freeSpace(Names.drive(path));
      context.printLine(String.format(Locale.US, "%10d file(s) %,14d bytes", fileCount, bytes));
      context.printLine(
          String.format(Locale.US, "%10d dir(s) %,15d bytes free", folderCount, free));
    }
  }

  private List<String> subfolders(String folder) {
    return context.files.search(Names.child(folder, "*"), Entry.FOLDER, true).stream()
        .filter(entry -> entry.isFolder() && !isDots(entry))
        .map(Entry::path)
        .toList();
  }

  private void listFolder(String folder, String pattern) {
    int attributes = Entry.FOLDER | (wantedAttributes == null ? 0 : Entry.HIDDEN | Entry.SYSTEM);
    List<Entry> entries = context.files.search(Names.child(folder, pattern), attributes, true);
    entries.removeIf(entry -> !isWanted(entry) || bare && isDots(entry));
    if (!bare && !entries.isEmpty()) {
      context.printLine(" Directory of " + folder + Context.NEW_LINE);
    }
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      folderCount += entry.isFolder() ? 1 : 0;
      fileCount += entry.isFolder() ? 0 : 1;
      bytes += entry.size();
      if (bare) {
        context.printLine(arguments.has("S") ? entry.path() : entry.name());
      } else if (arguments.has("W")) {
        printWide(entry, (i + 1) % WIDE_COLUMNS == 0 || i + 1 == entries.size());
      } else {
        printInFull(entry);
      }
    }
  }

  private void printWide(Entry entry, boolean endsLine) {
    String name = entry.isFolder() ? '[' + entry.alias() + ']' : entry.alias();
    context.print(endsLine ? name + Context.NEW_LINE : String.format("%-16s", name));
  }

  private void printInFull(Entry entry) {
    context.printLine(
        String.format(
            Locale.US,
            "%-8s %-3s %13s  %4$tm-%4$td-%4$ty %4$2tl:%4$tM%5$s %6$s",
            Names.base(entry.alias()),
            Names.extension(entry.alias()),
            entry.isFolder() ? "<DIR>      " : String.format(Locale.US, "%,d", entry.size()),
            Stamp.unpack(entry.stamp()),
            Stamp.unpack(entry.stamp()).getHour() < 12 ? "a" : "p",
            entry.name()));
  }

  private boolean isWanted(Entry entry) {
    String letters = wantedAttributes == null ? "" : wantedAttributes;
    for (int i = 0; i < letters.length(); i++) {
      int bit = "RHSVDA".indexOf(letters.charAt(i));
      boolean excluded = i > 0 && letters.charAt(i - 1) == '-';
      if (bit >= 0 && ((entry.attributes() >> bit & 1) != 0) == excluded) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDots(Entry entry) {
    return entry.alias().startsWith(".");
  }
}
