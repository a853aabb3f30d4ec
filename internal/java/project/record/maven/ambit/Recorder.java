package ambit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;

/**
 * A Maven extension that writes down each run of the compiler plugin, and lets the build go on after errors. It
 * works by reflection, so that it compiles without Maven's jars and serves every 3.x version of the plugin.
 */
public final class Recorder implements MojoExecutionListener {
    private static final AtomicInteger COUNT = new AtomicInteger();

    @Override
    public void beforeMojoExecution(MojoExecutionEvent event) {
        Object mojo = call(event, "getMojo");
        Object project = call(event, "getProject");
        Object execution = call(event, "getExecution");
        Entry inputs = new Entry();
        for (Object at = project; at != null; at = call(at, "getParent")) {
            inputs.add("input", call(at, "getFile"));
        }
        inputs.write();
        Field manager = field(mojo, "compilerManager");
        if (manager == null || !"maven-compiler-plugin".equals(call(execution, "getArtifactId"))) {
            return;
        }
        try {
            field(mojo, "failOnError").set(mojo, false);
            Object real = manager.get(mojo);
            manager.set(mojo, proxy(manager.getType(), (self, method, arguments) -> {
                Object result = forward(real, method, arguments);
                return method.getName().equals("getCompiler")
                    ? proxy(method.getReturnType(), new Run(result, mojo, project, execution)) : result;
            }));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {}

    /** Stands between the plugin and its compiler. */
    private static final class Run implements InvocationHandler {
        private final Object compiler, mojo, project, execution;
        private boolean compiled;

        Run(Object compiler, Object mojo, Object project, Object execution) {
            this.compiler = compiler;
            this.mojo = mojo;
            this.project = project;
            this.execution = execution;
        }

        @Override
        public Object invoke(Object self, Method method, Object[] arguments) throws Throwable {
            // The plugin finds no output of this name, so it never skips a run as up to date.
            if (method.getName().equals("getOutputFileEnding") && !compiled) {
                return ".absent";
            }
            if (!method.getName().equals("performCompile")) {
                return forward(compiler, method, arguments);
            }
            compiled = true;
            Entry entry = describe(arguments[0]);
            Object commandLine = forward(compiler,
                method.getDeclaringClass().getMethod("createCommandLine", method.getParameterTypes()), arguments);
            if (commandLine != null) {
                entry.add("argument", Arrays.asList((Object[]) commandLine));
            }
            boolean succeeded = false;
            try {
                Object result = forward(compiler, method, arguments);
                succeeded = (Boolean) call(result, "isSuccess");
                return result;
            } finally {
                entry.add("failed", !succeeded).write();
            }
        }

        private Entry describe(Object configuration) throws IllegalAccessException {
            boolean test = "testCompile".equals(call(execution, "getGoal"));
            String id = (String) call(execution, "getExecutionId");
            String suffix = id.equals("default-compile") ? "" : id.equals("default-testCompile") ? " (test)" : " (" + id + ")";
            Object executable = (Boolean) call(configuration, "isFork") ? call(configuration, "getExecutable") : null;
            File bin = executable == null ? null : new File(executable.toString()).getParentFile();
            return new Entry()
                .add("name", call(project, "getArtifactId") + suffix)
                .add("coordinates", call(project, "getGroupId") + ":" + call(project, "getArtifactId") + ":" + call(project, "getVersion"))
                .add("dir", call(project, "getBasedir"))
                .add("buildFile", call(project, "getFile"))
                .add("buildDir", call(call(project, "getBuild"), "getDirectory"))
                .add("test", test)
                .add("root", call(configuration, "getSourceLocations"))
                .add("include", field(mojo, test ? "testIncludes" : "includes").get(mojo))
                .add("exclude", field(mojo, test ? "testExcludes" : "excludes").get(mojo))
                .add("output", call(configuration, "getOutputLocation"))
                .add("compiler", field(mojo, "compilerId").get(mojo))
                .add("jdk", bin != null ? bin.getParent() : System.getProperty("java.home"));
        }
    }

    /** One file of "key=value" pairs, each ended by a NUL. */
    private static final class Entry {
        private final StringBuilder text = new StringBuilder();

        Entry add(String key, Object value) {
            if (value instanceof Collection) {
                ((Collection<?>) value).forEach(item -> add(key, item));
            } else if (value != null) {
                text.append(key).append('=').append(value).append('\0');
            }
            return this;
        }

        void write() {
            try {
                Files.write(Paths.get(System.getProperty("ambit.records"), String.format("%08d", COUNT.incrementAndGet())),
                    text.toString().getBytes(StandardCharsets.UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static Object proxy(Class<?> type, InvocationHandler handler) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
    }

    private static Object forward(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private static Object call(Object target, String getter) {
        try {
            return target.getClass().getMethod(getter).invoke(target);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Field field(Object owner, String name) {
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        return null;
    }
}
