package configured.deep;

import lombok.Data;

@Data
class Inner {
    boolean ready;
    @lombok.experimental.NonFinal int uShape;

    static class Bare {
        int constant = 1;
    }
}

/** Not Lombok's, so it generates nothing. */
@interface Getter {}

@Getter
class Plain {
    int size = 0;
}
