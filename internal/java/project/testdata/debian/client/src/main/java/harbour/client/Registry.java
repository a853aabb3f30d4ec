package harbour.client;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import harbour.model.Fleet;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.http.*;
import org.apache.http.client.ClientProtocolException;
import org.apache.http.util.EntityUtils;

public class Registry implements HttpStatus {
    static final String SC_TEXT = "status ";
    private final ObjectMapper mapper = new ObjectMapper();

    public Fleet read(HttpResponse response) throws IOException {
        switch (response.getStatusLine().getStatusCode()) {
            case SC_OK, SC_CREATED -> {}
            default -> throw new ClientProtocolException(SC_TEXT + response.getStatusLine());
        }
        Fleet fleet = new Fleet();
        for (var ship : mapper.readValue(EntityUtils.toString(response.getEntity()), new TypeReference<List<Fleet.Ship>>() {})) {
            fleet.add(ship);
        }
        return fleet;
    }

    public StringBuilder describe(Fleet fleet, Header header) {
        StringBuilder out = new StringBuilder().append(header.getName()).append(SC_OK).append(header);
        for (Map.Entry<String, Fleet.Ship> entry : fleet.byFlag().entries()) {
            out.append(entry.getKey()).append(fleet.label(fleet)).append(fleet.label(fleet.byFlag()));
        }
        try {
            out.append(mapper.writeValueAsString(fleet));
        } catch (IOException e) {
            out.append(e.getMessage());
        }
        return out;
    }
}
