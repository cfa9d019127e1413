package mode13.app.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * While it is open, Ctrl-C and SIGTERM ask the work to stop, and the process ends only once it has
 * tidied up.
 */
final class Signals implements AutoCloseable {
  private static final int MOST_SECONDS_TO_TIDY = 3;

  private final CountDownLatch tidied = new CountDownLatch(1);
  private final Thread hook = new Thread(this::signalled, "signal");
  private Runnable stop = () -> {};
  private boolean signalled;

  Signals() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Runs at once if a signal has already come. */
  synchronized void onSignal(Runnable stop) {
    this.stop = stop;
    if (signalled) {
      stop.run();
    }
  }

  synchronized boolean hasCome() {
    return signalled;
  }

  @Override
  public void close() {
    tidied.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The process is already ending.
    }
  }

  private void signalled() {
    synchronized (this) {
      signalled = true;
      stop.run();
    }
    ProcessHandle.current().children().forEach(ProcessHandle::destroy);
    try {
      if (!tidied.await(MOST_SECONDS_TO_TIDY, TimeUnit.SECONDS)) {
        System.err.println("mode13: stopped without finishing its files");
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
