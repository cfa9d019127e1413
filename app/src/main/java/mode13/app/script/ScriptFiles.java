package mode13.app.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import mode13.app.io.HostFiles;
import mode13.app.io.UserError;

/**
 * Where the host files that a script names are.
 *
 * @param references the folders in which pictures and files to compare with are looked for
 * @param results the folder for screenshots, and for the pictures of a failure
 */
public record ScriptFiles(List<Path> references, Path results) {
  Path reference(String name) {
    for (Path folder : references) {
      Path file = HostFiles.findFile(folder, name);
      if (file != null) {
        return file;
      }
    }
    throw UserError.cannotRun("there is no " + name + " to compare with");
  }

  Path result(String name) {
    try {
      Path file = results.resolve(name);
      Files.createDirectories(HostFiles.folderOf(file).normalize());
      return file;
    } catch (InvalidPathException _) {
      throw UserError.cannotRun(Words.quote(name) + " is not a file name");
    } catch (IOException e) {
      throw UserError.cannot("write " + name, e);
    }
  }
}
