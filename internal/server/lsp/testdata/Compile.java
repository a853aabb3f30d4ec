import com.sun.source.util.JavacTask;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

/**
 * Tells whether javac accepts some source files. The first line of the input lists a library's files, which are
 * compiled into the folder that the argument names. Each later line lists files that are checked against those classes.
 * Tabs part the files. Each line of the output is the first error, or empty.
 */
public class Compile {
    public static void main(String[] args) throws Exception {
        var javac = ToolProvider.getSystemJavaCompiler();
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var options = new ArrayList<>(List.of("-proc:none", "-nowarn", "-d", args[0], "-classpath", args[0]));
        options.addAll(Arrays.asList(args).subList(1, args.length));
        var files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        boolean first = true;
        for (String line; (line = input.readLine()) != null; first = false) {
            var problems = new DiagnosticCollector<JavaFileObject>();
            var task = (JavacTask) javac.getTask(null, files, problems, options, null, files.getJavaFileObjects(line.split("\t")));
            if (first) task.call(); else task.analyze();
            var error = problems.getDiagnostics().stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR).findFirst();
            System.out.println(error.map(d -> d.toString().replace('\n', ' ')).orElse(""));
        }
    }
}
