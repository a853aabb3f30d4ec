package configured;

@lombok.Data
@lombok.Builder
@lombok.extern.slf4j.Slf4j
@lombok.experimental.FieldNameConstants
class Outer {
    boolean mIsReady;
    int fItemCount;

    @lombok.CustomLog
    static class Custom {
        String name() { return LOGGER.getName(); }
    }

    void use() {
        OuterMaker maker = builder().itemCount(1);
        LOGGER.info(Names.F_ITEM_COUNT, maker.build().setItemCount(2).getIsReady());
    }
}
