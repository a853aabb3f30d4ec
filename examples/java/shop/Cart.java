package shop;

import java.util.ArrayList;
import java.util.List;

/** The items that one customer has picked. */
public class Cart {
    private final List<Item> items = new ArrayList<>();

    public void add(Item item) {
        items.add(item);
    }

    public void add(Item item, int count) {
        for (int i = 0; i < count; i++) {
            add(item);
        }
    }

    public long total() {
        return items.stream().mapToLong(item -> item.price()).sum();
    }
}
