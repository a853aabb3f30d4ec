package harbour.app;

import static com.google.common.base.Preconditions.*;
import static java.util.Objects.*;

import com.google.common.base.Joiner;
import harbour.client.Registry;
import harbour.model.Fleet;
import java.util.stream.Collectors;
import org.apache.maven.project.MavenProject;

public class Main {
    static String report(MavenProject project, Fleet fleet) {
        checkArgument(nonNull(project), "no project for %s", fleet);
        String names = fleet.stream().map(Fleet.Ship::name).collect(Collectors.joining(", "));
        System.out.println(project.getModel().getArtifactId());
        System.out.println(Math.max(Registry.SC_OK, checkNotNull(fleet).size()));
        return Joiner.on(' ').join(project.getName(), names.strip(), fleet.summary());
    }
}
