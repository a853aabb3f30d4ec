package shop;

/** Shadowing and overloads, to try "ambit explore" on. */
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
