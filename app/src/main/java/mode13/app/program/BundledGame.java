package mode13.app.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import mode13.app.io.HostFiles;
import mode13.dos.MachineConfig;
import mode13.dos.host.Drive;
import org.jspecify.annotations.Nullable;

/** A game that the build packed into the jar. */
public final class BundledGame {
  private static final String RESOURCES = "/mode13/bundled/";

  private final String name;
  private final Properties properties = new Properties();

  private BundledGame(String name) throws IOException {
    this.name = name;
    properties.load(new StringReader(text(name + "/game.properties")));
  }

  public static List<BundledGame> all() throws IOException {
    List<BundledGame> games = new ArrayList<>();
    for (String name : names()) {
      games.add(new BundledGame(name));
    }
    return games;
  }

  static @Nullable BundledGame named(String wanted) throws IOException {
    for (String name : names()) {
      if (name.equalsIgnoreCase(wanted)) {
        return new BundledGame(name);
      }
    }
    return null;
  }

  public String name() {
    return name;
  }

  public String description() {
    return properties.getProperty("description", "");
  }

  public String controls() {
    return properties.getProperty("controls", "");
  }

  /** The files get one fixed time, so that every run sees the same drive. */
  Program unpack(Path folder, Path saves) throws IOException {
    var time =
        FileTime.from(MachineConfig.DEFAULT.date().atZone(ZoneId.systemDefault()).toInstant());
    for (String file : properties.getProperty("files", "").lines().toList()) {
      Path target = folder.resolve(file);
      Files.createDirectories(HostFiles.folderOf(target));
      try (InputStream in = open(name + "/" + file)) {
        Files.copy(in, target);
      }
      Files.setLastModifiedTime(target, time);
    }
    return Program.of(
        properties.getProperty("title", name),
        Drive.overlay(folder, saves.resolve("games").resolve(name)),
        folder.resolve(properties.getProperty("program", name)));
  }

  private static List<String> names() throws IOException {
    boolean anyBuilt = BundledGame.class.getResource(RESOURCES + "index.txt") != null;
    return anyBuilt ? text("index.txt").lines().toList() : List.of();
  }

  private static String text(String resource) throws IOException {
    try (InputStream in = open(resource)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static InputStream open(String resource) throws IOException {
    InputStream in = BundledGame.class.getResourceAsStream(RESOURCES + resource);
    if (in == null) {
      throw new IOException("this build of mode13 lacks " + resource);
    }
    return in;
  }
}
