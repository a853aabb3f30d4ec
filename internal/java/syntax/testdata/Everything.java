package a.b;

import static java.util.Map.entry;
import java.util.*;
import module java.base;

/** One use of each construct. It need only parse. */
@SuppressWarnings(value = {"a", "b",}) @Outer(@Inner(n = 1))
public sealed abstract class Everything<@A T extends Number & Comparable<? super T>> extends Base<T>.Nested
        implements I, J<int[]> permits Sub, c.Other {
    static final int[] NUMBERS = {0, 017, 0x7f_ff, 0b1, -2147483648}, MORE[] = {{,}, {}};
    private transient volatile double real = 1e-3 + .5f + 0x1.8p1 + 2L + '\n' + '\u0041';
    String text = """
        a "block" \
        of {text
        """ + "\"}" + '}';

    static { label: for (;;) { break label; } }
    { do continue; while (false); }

    <U> Everything(Outer Outer.this, final U first, int @A ... rest) throws @A E, f.G {
        int early = 1; /* } */
        outer.<U>super(early); // }
    }

    /// See [List#add(int, Object)] and {@link #text}.
    protected synchronized <V> @A V statements(@A Everything<T> this, V v[])[] {
        for (int i = 0, j; i < 10; i++, --j) if (i == j) return null; else if (i > j) ; else throw new E();
        for (final var e : v) while (e != null) assert e != v : "message";
        try (var in = open(); this.out; other;) {
            synchronized (in) { in.close(); }
        } catch (final A | b.B _) {
        } finally {
            Map<String, List<? extends int[]>>[] maps = new @A Map[1] @B [], none = new Map[] {null};
        }
        record Point<N>(@A N x, int... ys) implements I { Point { this(x); } static int count; }
        enum Local { ONE }
        switch (v.length) { case 1, 2: case -3: { break; } default: }
    }

    Object expressions(Object o) {
        n >>>= a << 2 >> 1 >= b % 3 ? ~c : !d && e || f ^ g;
        Runnable r = (Runnable & I) () -> {}, s = Everything.super::toString, t = List<String>[]::new;
        call(x -> x, (x, _) -> x, (var x) -> x, (final int x, T... y) -> { return x; }, this::<T>call);
        o.new Inner<>() { int member; }.field[0]++;
        call(int[].class, void.class, a.B.class, Everything.this, (long) -1, super.<T>get(), new <T>Base(true));
        return switch (o) {
            case Point<?>(String s, int[] _) when s.isEmpty() -> 1;
            case Pair(_, Box(var inner)) -> throw new E();
            case final Integer i -> { yield o instanceof Box(T t) || o instanceof String s; }
            case null, default -> o instanceof List<?>;
        };
    }

    non-sealed interface I extends J, K { int N = 1; default void d() {} private static void p() {} }
    enum Kind implements I { @A FIRST, SECOND(1) { void d() {} }, ; Kind() {} native void n(); }
    @interface A { int[] value() default {1}; B b() default @B; }
}
