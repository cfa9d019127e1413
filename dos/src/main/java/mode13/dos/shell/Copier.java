package mode13.dos.shell;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import mode13.dos.console.Console;
import mode13.dos.core.Device;
import mode13.dos.files.FileAccess;
import mode13.dos.files.FileSystem;
import mode13.dos.files.Handles;
import mode13.dos.files.OpenFile;
import mode13.dos.host.Entry;
import mode13.dos.host.Names;

/** The COPY and TYPE commands. */
final class Copier {
  private static final int CHUNK = 0x10000;

  private final Context context;
  private final FileSystem files;
  private final FileAccess access;
  private final Handles handles;

  Copier(Context context) {
    this.context = context;
    files = context.files;
    access = context.access;
    handles = context.handles;
  }

  void type(String name) {
    for (Entry entry : context.requireFiles(name)) {
      append(entry, Handles.OUTPUT, true);
    }
  }

  void copy(String text) {
    Arguments arguments = Arguments.of(separatePlusSigns(text));
    var names = new ArrayList<>(arguments.require(1, Integer.MAX_VALUE));
    boolean hasTarget = names.size() > 1 && !names.get(names.size() - 2).equals("+");
    String target = hasTarget ? context.path(names.removeLast()) : files.currentFolder();
    boolean joined = names.contains("+");
    names.removeIf("+"::equals);
    var sources = new ArrayList<Entry>();
    for (String name : new Arguments(names, List.of()).require(1, joined ? Integer.MAX_VALUE : 1)) {
      sources.addAll(context.requireFiles(name));
    }

    String pattern = files.isFolder(target) ? Names.child(target, "*.*") : target;
    if (Device.named(sources.getFirst().alias()) == Device.CON) {
      context.push(new Task.Dictation(create(pattern)));
      return;
    }
    int count = 1;
    if (joined || sources.size() > 1 && !Names.hasWildcard(pattern)) {
      join(sources, targetFor(sources.getFirst(), pattern), !arguments.has("B"));
    } else {
      count = sources.size();
      for (Entry source : sources) {
        copyFile(source, targetFor(source, pattern), arguments.has("A"));
      }
    }
    context.printLine(String.format(Locale.ROOT, "%9d file(s) copied", count));
  }

  private static String separatePlusSigns(String text) {
    var result = new StringBuilder();
    String rest = text;
    for (int plus = Words.indexOf(rest, "+");
        plus < rest.length();
        plus = Words.indexOf(rest, "+")) {
      result.append(rest, 0, plus).append(" + ");
      rest = rest.substring(plus + 1);
    }
    return result + rest;
  }

  private static String targetFor(Entry source, String pattern) {
    return Names.child(Names.parent(pattern), Names.fill(Names.last(pattern), source.name()));
  }

  private void copyFile(Entry source, String target, boolean asText) {
    if (isSame(source, target)) {
      throw Session.error("File cannot be copied onto itself");
    }
    int handle = create(target);
    try {
      append(source, handle, asText || handles.file(handle).isConsole());
      if (!FileSystem.isDevice(source)) {
        handles.setStamp(handle, source.stamp());
      }
    } finally {
      handles.close(handle);
    }
  }

  /** If the first source is the target, the others are added to it. */
  private void join(List<Entry> sources, String target, boolean asText) {
    boolean extend = isSame(sources.getFirst(), target);
    List<Entry> added = sources.subList(extend ? 1 : 0, sources.size());
    if (added.stream().anyMatch(source -> isSame(source, target))) {
      throw Session.error("File cannot be copied onto itself");
    }
    int handle =
        extend ? handles.open(target, OpenFile.WRITE, FileAccess.OPEN_EXISTING, 0) : create(target);
    try {
      handles.seekToEnd(handle);
      for (Entry source : added) {
        append(source, handle, asText);
      }
    } finally {
      handles.close(handle);
    }
  }

  private boolean isSame(Entry source, String target) {
    Entry entry = files.lookUp(target);
    return entry != null && !FileSystem.isDevice(entry) && entry.path().equals(source.path());
  }

  private int create(String path) {
    return handles.open(path, OpenFile.WRITE, FileAccess.CREATE_ALWAYS, 0);
  }

  /** Text ends at Ctrl-Z. No more is read than the file held at first, as it may be the target. */
  private void append(Entry source, int handle, boolean asText) {
    OpenFile file = access.open(source.path(), OpenFile.READ, FileAccess.OPEN_EXISTING, 0);
    try {
      for (long left = source.size(); left > 0; left -= CHUNK) {
        byte[] data = access.read(file, (int) Math.min(left, CHUNK));
        int length = asText ? textLength(data) : data.length;
        if (length > 0 && handles.write(handle, Arrays.copyOf(data, length)) < length) {
          throw Session.diskFull();
        }
        if (length < CHUNK) {
          break;
        }
      }
    } finally {
      access.close(file);
    }
  }

  private static int textLength(byte[] data) {
    int length = 0;
    while (length < data.length && data[length] != Console.CTRL_Z) {
      length++;
    }
    return length;
  }
}
