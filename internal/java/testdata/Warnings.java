import com.sun.source.util.JavacTask;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.tools.*;

/**
 * Prints javac's warnings.
 *
 * <p>Each line of the input is a source root and its options, with tabs between. Each line of the output is a file, a
 * line and a warning's key. A root that javac rejects ends the run.
 */
public class Warnings {
    public static void main(String[] args) throws IOException {
        var javac = ToolProvider.getSystemJavaCompiler();
        var out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        for (String line : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
            var fields = List.of(line.split("\t"));
            List<Path> sources;
            try (Stream<Path> walk = Files.walk(Path.of(fields.getFirst()))) {
                sources = walk.filter(p -> p.toString().endsWith(".java") && !p.endsWith("module-info.java")).sorted().toList();
            }
            var options = new ArrayList<>(List.of("-proc:none", "-Xmaxwarns", "1000000"));
            options.addAll(fields.subList(1, fields.size()));
            var files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
            files.setLocation(StandardLocation.CLASS_PATH, List.of());
            var found = new DiagnosticCollector<JavaFileObject>();
            ((JavacTask) javac.getTask(null, files, found, options, null, files.getJavaFileObjectsFromPaths(sources))).analyze();
            for (var d : found.getDiagnostics()) {
                if (d.getKind() == Diagnostic.Kind.ERROR) {
                    System.err.println(d);
                    System.exit(1);
                }
                if (d.getCode().startsWith("compiler.warn.") && d.getLineNumber() > 0) {
                    out.println(Path.of(d.getSource().toUri()) + "\t" + d.getLineNumber() + "\t" + d.getCode().replace("compiler.warn.", ""));
                }
            }
        }
        out.flush();
    }
}
