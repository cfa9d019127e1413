package mode13.app.vectors;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Turns JSON Lines into vectors. What the initial state lists tells the formats apart. */
final class VectorParser {
  private VectorParser() {}

  static List<Vector> parse(String name, String text) {
    List<Vector> vectors = new ArrayList<>();
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      try {
        if (!lines.get(i).isBlank()) {
          vectors.add(parse(JsonParser.parseString(lines.get(i)).getAsJsonObject()));
        }
      } catch (RuntimeException e) {
        throw new MalformedVectorException(name, i + 1, e);
      }
    }
    return vectors;
  }

  private static Vector parse(JsonObject json) {
    String bytes = json.get("bytes").getAsString();
    String title = "#" + json.get("id") + " " + json.get("name").getAsString() + " (" + bytes + ")";
    JsonObject initial = json.getAsJsonObject("initial");
    if (initial.has("regs")) {
      return new IntegerVector(title, json);
    }
    byte[] code = HexFormat.of().parseHex(bytes);
    return initial.has("cw") ? new X87Vector(title, code, json) : new MmxVector(title, code, json);
  }
}
