package plain;

import com.google.common.collect.*;
import java.util.*;
import lombok.*;
import lombok.experimental.Accessors;
import lombok.experimental.SuperBuilder;

class Building {
    @Builder(toBuilder = true)
    @Value
    static class Order<T extends Number> {
        T amount;
        @Builder.Default int priority = 3;
        String fixed = "f";
        @Singular List<String> entries;
        @Singular("child") Set<? extends T> children;
        @Singular Map<String, ? super T> boxes;
        @SuppressWarnings("rawtypes") @Singular Collection statuses;
        @Singular ImmutableList<String> indices;
        @Singular ImmutableTable<String, T, Long> cells;
        @Singular SortedMap<String, T> userAddresses;
    }

    @Builder(builderClassName = "Maker", builderMethodName = "make", buildMethodName = "done", setterPrefix = "with", access = AccessLevel.PACKAGE)
    @Accessors(prefix = "m")
    static class Renamed {
        int mSize;
        @Singular List<String> mNames;
    }

    @Builder(builderMethodName = "", toBuilder = true)
    @NoArgsConstructor
    @AllArgsConstructor
    static class Copied {
        int a;
        int b = 1;
    }

    @Builder
    static class Partly<T> {
        T value;
        int count;
        String text;

        static class PartlyBuilder<T> {
            private int count = 7;

            PartlyBuilder<T> text(char c) {
                text = "" + c + count;
                return this;
            }
        }
    }

    static class Methods<T> {
        @Builder
        Methods(T first, @Singular List<T> others) throws java.io.IOException {}

        @Builder(builderMethodName = "listing")
        static <E extends Comparable<E>> ArrayList<E> list(E only) { return null; }

        @Builder(builderMethodName = "running")
        static void run(int times) {}

        @Builder(builderMethodName = "counting")
        int count(String word, T unit) { return 0; }
    }

    @Builder
    record Range(int low, @Singular List<Integer> steps) {}

    @SuperBuilder(toBuilder = true)
    @Getter
    abstract static class Animal<F> {
        F food;
        @Builder.Default int legs = 4;
    }

    @SuperBuilder(toBuilder = true)
    static class Dog extends Animal<String> {
        @Singular List<String> tricks;
    }

    @SuperBuilder
    @Data
    static class Clash<B, C> {
        B b;
        C c;
    }

    @SuperBuilder
    static class Custom {
        int size;

        public abstract static class CustomBuilder<C extends Custom, B extends CustomBuilder<C, B>> {
            B large() { return size(100); }
        }
    }

    int use() throws Exception {
        Order.OrderBuilder<Integer> builder = Order.<Integer>builder().amount(1).entry("e").child(2).box("b", 3);
        Order<Integer> order = builder.status(1).index("i").cell("r", 1, 2L).userAddress("u", 4).clearBoxes().build();
        Dog dog = Dog.builder().food("bone").trick("sit").legs(3).build().toBuilder().clearTricks().build();
        Methods.<String>builder().first("a").other("b").build().counting().word("w").unit("u").build();
        Methods.<String>listing().only("o").build().get(0).length();
        Methods.running().times(2).build();
        return order.toBuilder().priority(1).build().getAmount() + dog.getFood().length() + Custom.builder().large().build().size
            + Renamed.make().withSize(1).withName("n").done().mSize + Partly.<String>builder().text('c').value("v").build().value.length()
            + Range.builder().low(1).step(2).build().low() + Clash.<String, Long>builder().b("b").build().getB().length();
    }
}
