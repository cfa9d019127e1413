package mode13.debugger.state;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import mode13.debugger.state.Image.Data;
import mode13.debugger.state.Image.Sequence;
import mode13.debugger.state.Image.Struct;
import org.jspecify.annotations.Nullable;

/** Turns objects into images. */
final class Capture {
  private Capture() {}

  /** Chunks that are the same as in an earlier image of the value are shared with that one. */
  static Image of(@Nullable Object value, Image earlier) {
    return switch (value) {
      case null -> Image.Nothing.NULL;
      case String text -> new Image.Text(text);
      case Enum<?> constant -> new Image.Text(constant.name());
      case Object[] array -> sequence(false, Arrays.asList(array), earlier);
      case Collection<?> items -> sequence(items instanceof SortedSet, items, earlier);
      case Map<?, ?> map -> sequence(map instanceof SortedMap, keysAndValues(map), earlier);
      default -> {
        if (Primitives.isScalar(value.getClass())) {
          yield new Image.Scalar(Primitives.toLong(value));
        }
        yield value.getClass().isArray()
            ? data(Primitives.toBytes(value), earlier)
            : struct(value, earlier);
      }
    };
  }

  private static Image struct(Object value, Image earlier) {
    Layout layout = Layout.of(value.getClass());
    Map<String, Image> old = earlier instanceof Struct struct ? struct.fields() : Map.of();
    Map<String, Image> fields = new LinkedHashMap<>();
    for (Field field : layout.fields()) {
      String name = field.getName();
      fields.put(name, of(Layout.get(field, value), old.getOrDefault(name, Image.Nothing.NULL)));
    }
    return new Struct(layout.name(), fields);
  }

  private static Image sequence(boolean sorted, Collection<?> values, Image earlier) {
    List<Image> old = earlier instanceof Sequence sequence ? sequence.items() : List.of();
    List<Image> items = new ArrayList<>(values.size());
    for (Object value : values) {
      items.add(of(value, items.size() < old.size() ? old.get(items.size()) : Image.Nothing.NULL));
    }
    return new Sequence(sorted, items);
  }

  private static List<Object> keysAndValues(Map<?, ?> map) {
    List<Object> items = new ArrayList<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      items.add(entry.getKey());
      items.add(entry.getValue());
    }
    return items;
  }

  private static Image data(byte[] bytes, Image earlier) {
    var data = new Data(bytes.length, new byte[Data.chunksFor(bytes.length)][]);
    byte[][] old =
        earlier instanceof Data same && same.length() == bytes.length ? same.chunks() : null;
    for (int i = 0; i < data.chunks().length; i++) {
      int start = i * Data.CHUNK;
      int length = data.lengthOf(i);
      byte[] candidate = old == null ? Data.ZEROS : old[i];
      data.chunks()[i] =
          Primitives.equal(bytes, start, candidate, length)
              ? candidate
              : Arrays.copyOfRange(bytes, start, start + length);
    }
    return data;
  }
}
