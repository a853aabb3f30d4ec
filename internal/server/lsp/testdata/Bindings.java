import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

/**
 * Digests what javac binds each name to, in a form that a correct rename leaves alone: a declaration in the sources
 * is a number, given in the order in which they are first met.
 *
 * <p>Each line of the input lists source files, with tabs between. Each line of the output is a digest or an error.
 */
public class Bindings {
    public static void main(String[] args) throws Exception {
        var javac = ToolProvider.getSystemJavaCompiler();
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            var problems = new DiagnosticCollector<JavaFileObject>();
            try (var files = javac.getStandardFileManager(problems, Locale.ROOT, StandardCharsets.UTF_8)) {
                var sources = files.getJavaFileObjects(line.split("\t"));
                var task = (JavacTask) javac.getTask(null, files, problems, List.of("-proc:none", "-nowarn"), null, sources);
                var units = task.parse();
                task.analyze();
                var error = problems.getDiagnostics().stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR).findFirst();
                System.out.println(error.isPresent() ? error.get().toString().replace('\n', ' ') : digest(Trees.instance(task), units));
            }
        }
    }

    static String digest(Trees trees, Iterable<? extends CompilationUnitTree> units) throws Exception {
        var own = new HashSet<Element>();
        for (var unit : units) {
            for (var type : unit.getTypeDecls()) own.add(trees.getElement(new TreePath(new TreePath(unit), type)));
        }
        own.remove(null);
        var digest = MessageDigest.getInstance("SHA-256");
        var numbers = new HashMap<Element, Integer>();
        var scanner = new TreePathScanner<Void, Void>() {
            @Override public Void scan(Tree tree, Void unused) {
                if (tree == null || tree instanceof ImportTree) return null;
                Element meaning = getCurrentPath() == null ? null : trees.getElement(new TreePath(getCurrentPath(), tree));
                if (meaning != null) {
                    Element top = meaning;
                    while (top != null && !own.contains(top)) top = top.getEnclosingElement();
                    Object id = top != null ? numbers.computeIfAbsent(meaning, e -> numbers.size()) : meaning.getEnclosingElement() + " " + meaning;
                    digest.update((id + "\n").getBytes(StandardCharsets.UTF_8));
                }
                return super.scan(tree, unused);
            }
        };
        for (var unit : units) scanner.scan(new TreePath(unit), null);
        return "ok " + numbers.size() + " " + HexFormat.of().formatHex(digest.digest());
    }
}
