package mode13.app;

import java.security.Security;
import java.util.List;
import mode13.app.cli.Cli;
import mode13.app.io.ExitCode;
import mode13.app.launch.DesktopLaunch;
import mode13.app.terminal.WindowsConsole;
import mode13.cpu.run.ExecutionLoop;
import mode13.dos.host.HostPaths;

/** The entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // A URL could not tell such a folder from the jar, so Java would find no resource in it.
    if (Main.class.getProtectionDomain().getCodeSource().getLocation().getPath().contains("!/")) {
      System.err.println("mode13: cannot run from a folder whose name ends in '!'. Rename it.");
      System.exit(ExitCode.CANNOT_RUN);
    }
    prepare();
    DesktopLaunch launch = DesktopLaunch.ofProcess();
    launch.adopt();
    System.exit(Cli.execute(launch.arguments(List.of(args)).toArray(new String[0])));
  }

  static void prepare() {
    // The decoder's tables are read while this thread builds the machine.
    Thread.ofPlatform().name("mode13-preload").daemon().start(ExecutionLoop::preload);
    // picocli would otherwise load every class that it can convert an argument to.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    HeapTrimmer.start();
    if (HostPaths.ON_WINDOWS) {
      // Temporary files need random names. Java's own generator would first seed itself by listing
      // the network adapters and the temporary folder, so Windows's goes before it.
      Security.setProperty("security.provider.1", "SunMSCAPI");
      Security.setProperty("security.provider.2", "SUN");
      WindowsConsole.adopt();
    }
  }
}
