import com.sun.source.util.JavacTask;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.tools.*;

/**
 * Prints javac's errors for many small programs in one run.
 *
 * <p>Each line of the input is a folder and its options, with tabs between. Each line of the output is a file, a line
 * and an error's key.
 */
public class Javac {
    public static void main(String[] args) throws IOException {
        var javac = ToolProvider.getSystemJavaCompiler();
        var out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        // A file manager remembers options, and opening one is slow.
        var managers = new HashMap<List<String>, StandardJavaFileManager>();
        for (String line : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
            var fields = List.of(line.split("\t"));
            List<Path> sources;
            try (Stream<Path> walk = Files.walk(Path.of(fields.getFirst()))) {
                sources = walk.filter(p -> p.toString().endsWith(".java")).sorted().toList();
            }
            var options = new ArrayList<>(List.of("-proc:none", "-nowarn", "-Xmaxerrs", "10000", "-encoding", "UTF-8"));
            options.addAll(fields.subList(1, fields.size()));
            var key = sources.stream().anyMatch(p -> p.endsWith("module-info.java")) ? fields : List.copyOf(options);
            // It refuses to hear of the same patch again.
            int patch = options.indexOf("--patch-module");
            if (patch >= 0 && managers.containsKey(key)) options.subList(patch, patch + 2).clear();
            var files = managers.computeIfAbsent(key, _ -> javac.getStandardFileManager(null, Locale.ROOT, null));
            files.setLocation(StandardLocation.CLASS_PATH, List.of());
            var found = new DiagnosticCollector<JavaFileObject>();
            var task = (JavacTask) javac.getTask(Writer.nullWriter(), files, found, options, null,
                    files.getJavaFileObjectsFromPaths(sources));
            try {
                // Like the command, stop after a syntax error.
                task.parse();
                if (found.getDiagnostics().stream().noneMatch(d -> d.getKind() == Diagnostic.Kind.ERROR)) task.analyze();
            } catch (RuntimeException e) {
                out.println(sources.getFirst() + "\t0\tjavac.crashed");
            }
            for (var d : found.getDiagnostics()) {
                if (d.getKind() != Diagnostic.Kind.ERROR) continue;
                Path file = d.getSource() == null ? sources.getFirst() : Path.of(d.getSource().toUri());
                out.println(file + "\t" + d.getLineNumber() + "\t" + d.getCode().replace("compiler.err.", ""));
            }
        }
        out.flush();
    }
}
