package plain;

import java.io.*;
import java.util.*;
import lombok.*;
import lombok.experimental.*;
import lombok.extern.java.Log;

class Constructing {
    @Data
    static class Bean<T extends Comparable<T>> {
        final T key;
        @NonNull String name;
        @NonNull String preset = "";
        int count;
        transient int cache;
    }

    @Data(staticConstructor = "of")
    static final class Made<K, V extends List<String>> {
        final K key;
        final V values;
    }

    @Data
    static class Written {
        final int a;

        Written() { a = 1; }

        @Override public int hashCode() { return a; }
        @Override public String toString() { return ""; }
    }

    @Value
    static class Frozen {
        String name;
        @NonFinal int age;
        @PackagePrivate int near;
        int preset = 3;
        public long wide;
        static int shared;
    }

    @Value
    @NonFinal
    @NoArgsConstructor(force = true, access = AccessLevel.PRIVATE)
    @AllArgsConstructor(staticName = "create", access = AccessLevel.PROTECTED)
    static class Thawed {
        String name;
    }

    @FieldDefaults(level = AccessLevel.PRIVATE, makeFinal = true)
    @RequiredArgsConstructor
    @ToString
    @EqualsAndHashCode
    static class Defaults {
        int a;
        @NonFinal int b;
        protected int c;
        static int d;
    }

    @EqualsAndHashCode(callSuper = true)
    static final class Derived extends Defaults {
        Derived() { super(1, 2); }
    }

    @NoArgsConstructor
    @AllArgsConstructor
    class Inner {
        int a, b = 2;
    }

    @UtilityClass
    static class Tools {
        final int LIMIT = 5;
        int calls;

        int twice(int n) { return 2 * n + calls; }

        class Part {}
    }

    @Log
    static class Logging {
        void run() { log.info("run"); }
    }

    @FieldNameConstants
    static class Named {
        int first;
        transient int second;
        @FieldNameConstants.Exclude int third;
    }

    @FieldNameConstants(asEnum = true, innerTypeName = "Keys", level = AccessLevel.PACKAGE)
    static class Listed {
        int first;
    }

    @StandardException
    static class Failure extends Exception {}

    interface Sink<T> {
        void put(T item) throws IOException;
        <R> R map(java.util.function.Function<T, R> f);
        void close();
    }

    interface Closing {
        void close();
    }

    static class Forwarding implements Sink<String> {
        @lombok.experimental.Delegate(excludes = Closing.class) Sink<String> sink;

        public void close() {}
    }

    @SneakyThrows
    int use(List<Frozen> all) {
        val first = all.get(0);
        for (val each : all) {
            each.getName().length();
        }
        val made = Made.of("k", new ArrayList<String>());
        @Cleanup Reader reader = new FileReader(first.getName());
        switch (reader.read()) {
            case Tools.LIMIT: throw new Failure("m", null);
            default: new Forwarding().put(Named.Fields.first + Listed.Keys.first.name());
        }
        return made.getValues().size() + new Bean<>(1, "n").getKey() + Tools.twice(new Frozen("", 1, 2, 3L).getAge())
            + new Tools.Part().hashCode() + new Inner(1, 2).a + Thawed.create("").getName().length();
    }

    @SneakyThrows({IOException.class})
    void narrow(Reader reader) {
        reader.close();
    }
}
