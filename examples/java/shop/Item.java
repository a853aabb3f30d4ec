package shop;

/** Something that the shop sells. */
public sealed interface Item {
    String name();

    /** The price in cents. */
    long price();

    record Book(String name, long price, int pages) implements Item {}

    record Fruit(String name, long perKilo, int grams) implements Item {
        @Override
        public long price() {
            return perKilo * grams / 1000;
        }
    }
}
