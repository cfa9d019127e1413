package mode13.devices;

/** A device on the I/O bus. Wider accesses reach it as bytes at successive ports. */
public interface PortDevice {
  int in(int port);

  void out(int port, int value);
}
