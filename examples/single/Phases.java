// Every class is entered before any is completed, so Circle can use Shape, which comes later.
class Circle extends Shape {
    double radius;

    double area() { return Math.PI * radius * radius; }

    static class Unit extends Circle {
        Unit() { this.radius = 1; }
    }
}

abstract class Shape {
    abstract double area();

    boolean isLarger(Shape other) { return area() > other.area(); }
}
