package plain;

import static lombok.AccessLevel.PRIVATE;

import java.util.List;
import lombok.*;
import lombok.experimental.Accessors;
import lombok.experimental.Tolerate;

@Getter
@Setter
class Accessing<T> {
    static int shared;
    @Getter @Setter static int counted;
    int $skipped;
    final int fixed = 1;
    boolean open, isShut, island;
    Boolean isBoxed;
    String aName, URL, élan;
    List<? extends T>[] items;
    @Getter(AccessLevel.NONE) @Setter(AccessLevel.PROTECTED) int hidden;
    @Getter(value = PRIVATE) @Setter(AccessLevel.PACKAGE) int inner;
    @Deprecated int old;
    int written, overloaded, tolerated, varied;
    boolean alias;
    @Getter(lazy = true) private final double cached = Math.random();
    @Accessors(fluent = true) boolean isFluent;
    @Accessors(chain = true) T chained;
    @Accessors(fluent = true, chain = false, makeFinal = true) int terse;

    long getWRITTEN() { return 0; }
    void setOverloaded(String text) {}
    int getOverloaded(int index) { return index; }
    @Tolerate void setTolerated(String text) {}
    int getVaried(int... indexes) { return 0; }
    boolean getAlias() { return alias; }

    @Accessors(prefix = {"m", "_"}, chain = true)
    @Data
    static class Prefixed {
        int mCount, _size, mole, other;
        boolean mIsOn;
        @Accessors(fluent = true) int mFluent;
        final String mName;
    }

    @Getter
    @AllArgsConstructor
    enum Colour {
        RED("r");

        private final String code;
    }

    @With
    @AllArgsConstructor
    static class Point<T> {
        final int x;
        final boolean isFar;
        final int origin = 0;
        @With(AccessLevel.PROTECTED) T label;
    }

    @With
    @AllArgsConstructor
    abstract static class Shape {
        final int sides;
    }

    int use(Accessing<String> a, Prefixed p, Point<String> point) {
        a.setChained("c").isFluent(true).setOpen(a.isShut() || a.isIsland() || a.getIsBoxed());
        setCounted(p.setCount(1).setSize(2).getCount());
        Object local = new Object() {
            @Getter int depth;

            int deeper() { return getDepth() + 1; }
        };
        return a.getItems()[0].get(0).length() + point.withX(1).withFar(true).withLabel("l").label.length()
            + Colour.RED.getCode().length() + new Pair(1, "").withLeft(2).left();
    }
}

@With
record Pair(int left, String right) {}
