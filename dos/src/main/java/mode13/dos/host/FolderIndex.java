package mode13.dos.host;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names of one folder, by long name and by alias. An alias stays with its file for as long as
 * the file exists, whatever happens to its neighbours.
 */
final class FolderIndex {
  /** A file's three names. The long one is the alias if a guest could not spell the host's. */
  record Name(String host, String longName, String alias) {}

  private static final int FIRST_LONG_TAIL = 10;

  private final Map<String, Name> byHostName = new HashMap<>();

  /** By alias and by long name in upper case. */
  private final Map<String, Name> byGuestName = new HashMap<>();

  /** The last long tail given in each family of aliases, so that many like names cost no more. */
  private final Map<String, Integer> lastTail = new HashMap<>();

  private long version = Long.MIN_VALUE;

  boolean isAt(long version) {
    return this.version == version;
  }

  void setVersion(long version) {
    this.version = version;
  }

  /** Brings the index in line with a new listing. */
  void update(List<String> hostNames) {
    var gone = new HashSet<>(byHostName.keySet());
    var added = new ArrayList<String>();
    for (String name : hostNames) {
      if (!gone.remove(name)) {
        added.add(name);
      }
    }
    for (String name : gone) {
      remove(name);
    }
    Collections.sort(added);
    // Names that are their own alias go first, or a made-up alias could take one's place.
    for (String name : added) {
      if (Names.isShortName(name)) {
        add(name);
      }
    }
    for (String name : added) {
      add(name);
    }
  }

  @Nullable Name find(String guestName) {
    return byGuestName.get(Names.upper(guestName));
  }

  Collection<Name> all() {
    return byHostName.values();
  }

  void add(String hostName) {
    if (hostName.startsWith(".") || byHostName.containsKey(hostName)) {
      return;
    }
    // Some hosts store an accent apart from its letter.
    String composed = Normalizer.normalize(hostName, Normalizer.Form.NFC);
    boolean usable = Names.isLongName(composed) && find(composed) == null;
    String alias =
        usable && Names.isShortName(composed) ? Names.upper(composed) : freeAlias(composed);
    var name = new Name(hostName, usable ? composed : alias, alias);
    byHostName.put(hostName, name);
    byGuestName.put(alias, name);
    byGuestName.put(Names.upper(name.longName), name);
  }

  void remove(String hostName) {
    Name name = byHostName.remove(hostName);
    if (name != null) {
      byGuestName.remove(name.alias);
      byGuestName.remove(Names.upper(name.longName));
    }
  }

  private String freeAlias(String name) {

    // From the tenth on, a tail eats into the name, so more names compete for the same aliases.
    String family = Names.alias(name, 100_000);
    for (int tail = 1; ; tail++) {
      if (tail == FIRST_LONG_TAIL) {
        tail = lastTail.getOrDefault(family, FIRST_LONG_TAIL);
      }
      String alias = Names.alias(name, tail);
      if (!byGuestName.containsKey(alias)) {
        if (tail >= FIRST_LONG_TAIL) {
          lastTail.put(family, tail);
        }
        return alias;
      }
    }
  }
}
