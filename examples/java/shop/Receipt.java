package shop;

/** Shadowing and overloads. "ambit explore" tells why each name means what it does. */
class Receipt {
    private final StringBuilder text = new StringBuilder();
    private long total;

    void print(long cents) { text.append(cents); }

    void print(Integer count) { text.append(count); }

    void print(Object... parts) {
        for (Object part : parts) {
            text.append(part);
        }
    }

    void add(Item item, int count) {
        long total = item.price() * count;
        print(count);
        print(" for ", total);
        this.total += total;
    }
}
