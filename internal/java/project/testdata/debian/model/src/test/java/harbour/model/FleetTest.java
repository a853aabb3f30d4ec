package harbour.model;

import static org.hamcrest.CoreMatchers.*;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class FleetTest {
    @Test(timeout = 1000)
    public void groupsByFlag() {
        Fleet fleet = new Fleet();
        fleet.add(new Fleet.Ship("Tern", "no", 40));
        assertEquals(1, fleet.byFlag().get("NO").size());
        assertThat(fleet.peek().name(), is(not("Gull")));
    }
}
