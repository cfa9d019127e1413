package mode13.games.art;

import java.awt.BasicStroke;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.Arrays;

/** Short ways to write shapes. Points are given as x, y, x, y... */
public final class Shapes {
  private Shapes() {}

  public static Shape box(double left, double top, double width, double height) {
    return new Rectangle2D.Double(left, top, width, height);
  }

  public static Shape rounded(double left, double top, double width, double height, double radius) {
    return new RoundRectangle2D.Double(left, top, width, height, 2 * radius, 2 * radius);
  }

  public static Shape circle(double x, double y, double radius) {
    return oval(x, y, radius, radius);
  }

  public static Shape oval(double x, double y, double radiusX, double radiusY) {
    return new Ellipse2D.Double(x - radiusX, y - radiusY, 2 * radiusX, 2 * radiusY);
  }

  public static Shape polygon(double... points) {
    Path2D path = path(points);
    path.closePath();
    return path;
  }

  /**
   * A polygon of which only one half is given; the other is its reflection in the line y = axis.
   */
  public static Shape mirrored(double axis, double... half) {
    double[] points = Arrays.copyOf(half, 2 * half.length);
    for (int i = 0; i < half.length; i += 2) {
      points[points.length - i - 2] = half[i];
      points[points.length - i - 1] = 2 * axis - half[i + 1];
    }
    return polygon(points);
  }

  /** A smooth closed curve that touches the middle of each side of a polygon. */
  public static Shape blob(double... points) {
    int count = points.length;
    Path2D path = new Path2D.Double();
    path.moveTo((points[count - 2] + points[0]) / 2, (points[count - 1] + points[1]) / 2);
    for (int i = 0; i < count; i += 2) {
      int next = (i + 2) % count;
      path.quadTo(
          points[i],
          points[i + 1],
          (points[i] + points[next]) / 2,
          (points[i + 1] + points[next + 1]) / 2);
    }
    path.closePath();
    return path;
  }

  /** A star whose first point lies at an angle in radians from the x axis. */
  public static Shape star(double x, double y, int tips, double outer, double inner, double angle) {
    double[] points = new double[4 * tips];
    for (int i = 0; i < 2 * tips; i++) {
      double radius = i % 2 == 0 ? outer : inner;
      points[2 * i] = x + radius * Math.cos(angle + i * Math.PI / tips);
      points[2 * i + 1] = y + radius * Math.sin(angle + i * Math.PI / tips);
    }
    return polygon(points);
  }

  /** A line with round ends and corners. */
  public static Shape line(double width, double... points) {
    return outline(path(points), width);
  }

  /** The band that a pen of the given width covers along a shape's edge. */
  public static Shape outline(Shape shape, double width) {
    return new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND)
        .createStrokedShape(shape);
  }

  private static Path2D path(double... points) {
    Path2D path = new Path2D.Double();
    path.moveTo(points[0], points[1]);
    for (int i = 2; i < points.length; i += 2) {
      path.lineTo(points[i], points[i + 1]);
    }
    return path;
  }
}
