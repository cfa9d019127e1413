package mode13.dos.shell;

import java.util.ArrayList;
import java.util.List;
import mode13.dos.host.DosException;
import mode13.dos.host.Entry;
import mode13.dos.host.Names;

/** The built-in commands that steer a batch file. */
final class BatchCommands {
  static final int MAX_NESTING = 100;

  private static final int MAX_LOOP_ITEMS = 100_000;

  private final Context context;
  private final Session session;

  BatchCommands(Context context) {
    this.context = context;
    session = context.session;
  }

  /** Returns false if the command is not one of these. */
  boolean run(String name, String rest) {
    switch (name) {
      case "IF" -> conditional(rest);
      case "GOTO" -> goTo(Words.first(rest).first());
      case "FOR" -> loop(rest);
      case "SHIFT" -> shift();
      case "PAUSE" -> {
        context.print("Press any key to continue . . .");
        context.push(new Task.Choice(""));
      }
      case "CHOICE" -> choice(rest);
      case "EXIT" -> exit(Arguments.of(rest));
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Unless it is {@code called}, the file takes the place of the one that is running. */
  void start(Entry file, Words.Split command, boolean called) {
    Task.Batch running = session.batch();
    boolean echo = session.echo;
    if (running == null) {
      session.echoOutsideBatch = echo;
    } else if (!called) {
      leave(running);
      session.echo = echo;
    } else if (session.tasks.stream().filter(Task.Batch.class::isInstance).count() >= MAX_NESTING) {
      context.abandonAbove(new Task.Prompt());
      throw Session.error("Batch files are nested more than " + MAX_NESTING + " deep");
    }
    context.push(new Task.Batch(file.path(), Words.all(command.first() + ' ' + command.rest())));
  }

  private void leave(Task.Batch batch) {
    context.abandonAbove(batch);
    context.finishTask();
  }

  private void conditional(String text) {
    Words.Split word = Words.first(text);
    boolean negated = word.first().equalsIgnoreCase("NOT");
    if (negated) {
      word = Words.first(word.rest());
    }
    Words.Split operand = Words.first(word.rest());
    boolean holds;
    if (word.first().equalsIgnoreCase("ERRORLEVEL")) {
      holds = session.errorLevel >= Commands.number(operand.first());
    } else if (word.rest().stripLeading().startsWith("==")) {
      holds = word.first().equals(operand.first());
    } else if (word.first().equalsIgnoreCase("EXIST")) {
      holds = !matches(Words.unquote(operand.first())).isEmpty();
    } else {
      throw Session.error("Syntax error");
    }
    if (holds != negated) {
      context.push(new Task.Command(operand.rest()));
    }
  }

  private void goTo(String word) {
    Task.Batch batch = session.batch();
    String label = word.startsWith(":") ? word.substring(1) : word;
    if (batch != null) {
      context.abandonAbove(batch);
      // A label that is missing ends the file, which is what GOTO :EOF is for.
      if ((label.isEmpty() || !new BatchFile(context, batch).goTo(label))
          && !label.equalsIgnoreCase("EOF")) {
        leave(batch);
        throw Session.error("Label not found - " + label);
      }
    }
  }

  private void loop(String text) {
    Words.Split variable = Words.first(text);
    Words.Split in = Words.first(variable.rest(), " \t(");
    String set = in.rest().stripLeading();
    int close = Words.indexOf(set, ")");
    Words.Split body = Words.first(set.substring(Math.min(close + 1, set.length())));
    if (variable.first().length() != 2
        || !variable.first().startsWith("%")
        || !in.first().equalsIgnoreCase("IN")
        || !set.startsWith("(")
        || !body.first().equalsIgnoreCase("DO")) {
      throw Session.error("Syntax error");
    }
    if (body.rest().length() > BatchFile.MAX_LINE) {
      throw Session.error("Line too long");
    }
    List<String> items = items(set.substring(1, close));
    context.push(new Task.Loop(variable.first(), items, 0, body.rest().stripLeading()));
  }

  /** A word with wildcards stands for the aliases of the files that match it. */
  private List<String> items(String set) {
    var items = new ArrayList<String>();
    for (String word : Words.all(set)) {
      String name = Words.unquote(word);
      if (!Names.hasWildcard(name)) {
        items.add(word);
        continue;
      }
      String folder = name.substring(0, Math.max(name.lastIndexOf('\\'), name.indexOf(':')) + 1);
      for (Entry entry : matches(name)) {
        items.add(folder + entry.alias());
      }
      if (items.size() > MAX_LOOP_ITEMS) {
        throw Session.error("FOR has too many items");
      }
    }
    return List.copyOf(items);
  }

  private List<Entry> matches(String name) {
    try {
      return context.files.search(context.path(name), 0, true);
    } catch (DosException _) {
      return List.of();
    }
  }

  private void shift() {
    Task.Batch batch = session.batch();
    if (batch != null && !batch.arguments.isEmpty()) {
      batch.arguments.removeFirst();
    }
  }

  private void choice(String text) {
    String choices = "YN";
    boolean listed = true;
    var question = new StringBuilder();
    for (Words.Split word = Words.first(text.replace("/", " /"), " \t");
        !word.first().isEmpty();
        word = Words.first(word.rest(), " \t")) {
      String option = Names.upper(word.first());
      if (option.startsWith("/C")) {
        choices = option.substring(option.startsWith("/C:") ? 3 : 2);
      } else if (option.startsWith("/")) {
        listed &= !option.equals("/N");
      } else {
        question.append(question.isEmpty() ? "" : " ").append(Words.unquote(word.first()));
      }
    }
    context.print(question + (listed ? '[' + String.join(",", choices.split("", 0)) + "]?" : ""));
    context.push(new Task.Choice(choices));
  }

  /** With /B only the batch file ends. */
  private void exit(Arguments arguments) {
    if (!arguments.names().isEmpty()) {
      session.errorLevel = Commands.number(arguments.names().getFirst()) & 0xFF;
    }
    Task.Batch batch = session.batch();
    if (arguments.has("B") && batch != null) {
      leave(batch);
    } else {
      context.abandonAbove(null);
    }
  }
}
