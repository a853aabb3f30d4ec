import com.sun.source.util.JavacTask;
import java.io.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Prints javac's verdict on the programs in the named files, which have one to a line. For each that it rejects, it
 * prints the file, the line and the error's key.
 *
 * <p>An error can keep javac from looking for later ones. So rejected lines are emptied, and the rest is compiled again,
 * until it is all accepted together.
 */
public class Referee {
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, Locale.ROOT, null);
    static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-Xmaxerrs", "100000", "--should-stop=ifError=FLOW");

    public static void main(String[] args) throws IOException {
        FILES.setLocation(StandardLocation.CLASS_PATH, List.of());
        for (String file : args) {
            var lines = new ArrayList<>(Files.readAllLines(Path.of(file)));
            Map<Integer, String> errors;
            do {
                errors = Objects.requireNonNullElseGet(compile(lines), () -> Map.of(firstCrash(lines), "javac.crashed"));
                errors.forEach((line, key) -> {
                    System.out.println(file + "\t" + line + "\t" + key);
                    lines.set(line - 1, "");
                });
            } while (!errors.isEmpty());
        }
    }

    /** Returns the first error of each line, or null if javac crashes. */
    static Map<Integer, String> compile(List<String> lines) {
        var found = new DiagnosticCollector<JavaFileObject>();
        var source = SimpleJavaFileObject.forSource(URI.create("none:/Programs.java"), String.join("\n", lines));
        try {
            ((JavacTask) JAVAC.getTask(Writer.nullWriter(), FILES, found, OPTIONS, null, List.of(source))).analyze();
        } catch (IOException | RuntimeException | Error e) {
            return null;
        }
        var errors = new TreeMap<Integer, String>();
        for (var d : found.getDiagnostics()) {
            if (d.getKind() == Diagnostic.Kind.ERROR) errors.putIfAbsent((int) d.getLineNumber(), d.getCode().replace("compiler.err.", ""));
        }
        return errors;
    }

    static int firstCrash(List<String> lines) {
        int sound = 0, crashing = lines.size();
        while (crashing - sound > 1) {
            int middle = (sound + crashing) / 2;
            if (compile(lines.subList(0, middle)) == null) crashing = middle;
            else sound = middle;
        }
        return crashing;
    }
}
