package shapes;

import static java.lang.Math.max;

/** A figure. See {@link Square}. */
interface Shape<T extends Number> extends Comparable<Shape<T>> {
  T area();
}

record Square(int side) implements Shape<Integer> {
  Square { side = max(side, 0); }
  public Integer area() { return side() * side; }
  public int compareTo(Shape<Integer> other) { return other instanceof Square s ? side - s.side : 0; }
}

enum Size {
  SMALL { int of(int n) { return n; } };
  int of(int n) { return values().length; }
  <面> Object of(面 face) {
    return new Object() { Shape<?> made = new Square(1); };
  }
}
