package harbour.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.*;
import java.util.*;
import org.slf4j.LoggerFactory;

public class Fleet extends ForwardingList<Fleet.Ship> {
    public record Ship(@JsonProperty(value = "id") String name, String flag, int tons) {}

    private final List<Ship> ships = Lists.newArrayList();
    static final int size = 0;

    @Override
    protected List<Ship> delegate() {
        return ships;
    }

    public ImmutableListMultimap<String, Ship> byFlag() {
        LoggerFactory.getLogger(getClass()).debug("grouping {} ships", size());
        return Multimaps.index(ships, ship -> ship.flag().toUpperCase(Locale.ROOT));
    }

    public String label(Object any) { return "object"; }

    public String label(Multimap<String, Ship> groups) { return groups.keySet().toString(); }

    public String label(Collection<Ship> some) { return String.valueOf(some.size()); }

    public String summary() {
        var heaviest = Ordering.<Integer>natural().onResultOf(Ship::tons).max(this);
        return label(byFlag()) + label(this) + label(ImmutableList.of(heaviest)) + heaviest.name();
    }

    class Berths extends AbstractIterator<Ship> {
        int next;

        @Override
        protected Ship computeNext() {
            return next < ships.size() ? ships.get(next++) : endOfData();
        }

        // Both names are inherited here, and Fleet has them too.
        String state() { return toString() + peek().name(); }
    }

    Ship peek() { return get(0); }
}
