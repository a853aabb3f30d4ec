package harbour.client;

import harbour.model.Fleet;
import org.apache.http.message.BasicHeader;
import org.junit.*;

public class RegistryTest extends Assert {
    @Test
    public void describesAnEmptyFleet() {
        assertTrue(new Registry().describe(new Fleet(), new BasicHeader("a", "b")).length() > 0);
    }
}
