// Select a call of print to see why it means one overload and not the others.
class Overloads {
    private final StringBuilder text = new StringBuilder();
    private long total;

    void print(long cents) { text.append(cents); }

    void print(Integer count) { text.append(count); }

    void print(Object... parts) {
        for (Object part : parts) {
            text.append(part);
        }
    }

    void add(long price, int count) {
        long total = price * count;
        print(count);
        print(" for ", total);
        this.total += total;
    }
}
