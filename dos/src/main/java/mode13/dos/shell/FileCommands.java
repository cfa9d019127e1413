package mode13.dos.shell;

import java.util.List;
import mode13.dos.files.FileSystem;
import mode13.dos.host.Entry;
import mode13.dos.host.Names;

/** The built-in commands that act on files and folders. */
final class FileCommands {
  private final Context context;
  private final FileSystem files;

  FileCommands(Context context) {
    this.context = context;
    files = context.files;
  }

  /** Returns false if the command is not one of these. */
  boolean run(String name, String rest) {
    switch (name) {
      case "CD", "CHDIR" -> changeFolder(Words.unquote(rest.strip()));
      case "MD", "MKDIR" -> files.makeFolder(context.path(Arguments.of(rest).onlyName()));
      case "RD", "RMDIR" -> files.removeFolder(context.path(Arguments.of(rest).onlyName()));
      case "DEL", "ERASE" -> Arguments.of(rest).require(1, Integer.MAX_VALUE).forEach(this::delete);
      case "REN", "RENAME" -> rename(Arguments.of(rest).require(2, 2));
      case "TYPE" -> new Copier(context).type(Arguments.of(rest).onlyName());
      case "COPY" -> new Copier(context).copy(rest);
      case "DIR" -> new Lister(context, Arguments.of(rest)).list();
      case "VOL" -> context.printLine(Lister.volumeLine(context.path(rest.strip())));
      case "TRUENAME" -> context.printLine(files.spell(context.path(Words.unquote(rest)), false));
      default -> {
        return false;
      }
    }
    return true;
  }

  private void changeFolder(String name) {
    if (name.isEmpty() || name.length() == 2 && name.endsWith(":")) {
      context.printLine(context.path(name));
    } else {
      files.changeFolder(context.path(name));
    }
  }

  private void delete(String name) {
    for (Entry entry : context.requireFiles(name)) {
      context.handles.delete(entry.path());
    }
  }

  private void rename(List<String> names) {
    String pattern = names.get(1);
    if (pattern.indexOf('\\') >= 0 || pattern.indexOf(':') >= 0) {
      throw Session.error("Invalid parameter - " + pattern);
    }
    String source = context.path(names.getFirst());
    List<Entry> entries =
        Names.hasWildcard(source) ? context.requireFiles(source) : List.of(files.require(source));
    for (Entry entry : entries) {
      String name = Names.fill(pattern, entry.name());
      context.handles.rename(entry.path(), Names.child(Names.parent(entry.path()), name));
    }
  }
}
