import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.ToolProvider;

/** Answers each line, whose words tabs separate, with one line: "ok" or "failed", then all the output. */
public class Server {
    public static void main(String[] args) throws Exception {
        var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
        for (String line; (line = in.readLine()) != null; ) {
            String[] words = line.split("\t");
            String[] rest = Arrays.copyOfRange(words, 1, words.length);
            var output = new ByteArrayOutputStream();
            boolean ok = words[0].equals("run") ? run(rest, output) : ToolProvider.getSystemJavaCompiler().run(null, output, output, rest) == 0;
            out.println((ok ? "ok" : "failed") + "\t" + output.toString("UTF-8").replaceAll("\\R", "\t"));
        }
    }

    /** Calls the main method of the class that is named first, with the class path that follows. */
    static boolean run(String[] words, OutputStream output) throws Exception {
        var path = new ArrayList<URL>();
        for (String entry : Arrays.copyOfRange(words, 1, words.length)) {
            path.add(new File(entry).toURI().toURL());
        }
        System.setOut(new PrintStream(output, true, "UTF-8"));
        try (var loader = new URLClassLoader(path.toArray(new URL[0]), null)) {
            var main = loader.loadClass(words[0]).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
            return true;
        } catch (InvocationTargetException | ClassNotFoundException e) {
            System.out.println(e.getCause() == null ? e : e.getCause());
            return false;
        }
    }
}
