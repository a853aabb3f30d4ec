import com.sun.source.tree.*;
import com.sun.source.util.*;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.code.*;
import com.sun.tools.javac.code.Symbol.*;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.tree.TreeInfo;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Name;
import javax.tools.*;

/**
 * Asks javac what each name means, and what type each expression has.
 *
 * <p>Each line of the input is a source root and its options, with tabs between. The output has the rows of
 * {@code ambit xref --format tsv}, with absolute paths. Each expression has a row too, with the role "expr", its end in
 * place of a kind, and its type as {@code sema.StaticType.ID} writes it. A root that javac rejects ends the run.
 */
public class Oracle {
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final PrintWriter OUT = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
    static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-XDallowStringFolding=false");

    public static void main(String[] args) throws IOException {
        for (String line : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
            var fields = List.of(line.split("\t"));
            xref(Path.of(fields.getFirst()), fields.subList(1, fields.size()));
        }
        OUT.flush();
    }

    static void xref(Path root, List<String> extra) throws IOException {
        List<Path> sources;
        try (Stream<Path> walk = Files.walk(root)) {
            sources = walk.filter(p -> p.toString().endsWith(".java") && !p.endsWith("module-info.java"))
                    .sorted().toList();
        }
        var files = JAVAC.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        files.setLocation(StandardLocation.CLASS_PATH, List.of());
        var found = new DiagnosticCollector<JavaFileObject>();
        var options = Stream.concat(OPTIONS.stream(), extra.stream()).toList();
        var task = (JavacTask) JAVAC.getTask(null, files, found, options, null, files.getJavaFileObjectsFromPaths(sources));
        var units = task.parse();
        task.analyze();
        var errors = found.getDiagnostics().stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR).toList();
        errors.stream().limit(10).forEach(System.err::println);
        if (!errors.isEmpty()) System.exit(1);
        for (var unit : units) {
            var path = Path.of(unit.getSourceFile().toUri());
            var names = new Names(task, unit);
            names.print(path);
            new Expressions(names, path).scan(unit, null);
        }
    }

    /** The expressions written in one file. */
    static class Expressions extends TreeScanner<Void, Void> {
        final Names names;
        final Path path;
        final Set<String> printed = new HashSet<>();

        Expressions(Names names, Path path) {
            this.names = names;
            this.path = path;
        }

        @Override public Void scan(Tree tree, Void v) {
            if (tree instanceof JCExpression e && isWrittenValue(e)) {
                int start = (int) names.positions.getStartPosition(names.unit, e);
                print(start, e);
                // The parser takes the minus sign into an integer literal.
                if (e instanceof JCLiteral && names.text.charAt(start) == '-') {
                    do start++; while (Character.isWhitespace(names.text.charAt(start)));
                    print(start, e);
                }
            }
            return super.scan(tree, v);
        }

        void print(int start, JCExpression e) {
            // The end of a resource's name includes the semicolon after it.
            int end = names.end(e) - (names.text.charAt(names.end(e) - 1) == ';' ? 1 : 0);
            String place = names.place(start, "\t") + "\texpr\t" + names.place(end, ":");
            if (printed.add(place)) OUT.println(path + "\t" + place + "\t" + id(e.type) + "\t");
        }

        boolean isWrittenValue(JCExpression e) {
            if (names.end(e) < 0 || e.type == null) return false;
            return switch (e) {
                case JCIdent i -> i.sym instanceof VarSymbol && !i.name.contentEquals("super");
                case JCFieldAccess s -> s.sym instanceof VarSymbol && !s.name.contentEquals("super");
                case JCNewClass n -> names.written(n.pos, "new");
                case JCOperatorExpression o -> !o.hasTag(JCTree.Tag.NULLCHK);
                default -> e instanceof JCLiteral || e instanceof JCPolyExpression || e instanceof JCParens || e instanceof JCAssign
                        || e instanceof JCTypeCast || e instanceof JCInstanceOf || e instanceof JCArrayAccess || e instanceof JCNewArray;
            };
        }

        @Override public Void visitImport(ImportTree tree, Void v) {
            return null;
        }

        @Override public Void visitAnnotation(AnnotationTree tree, Void v) {
            for (var argument : tree.getArguments()) scan(argument instanceof JCAssign pair ? pair.rhs : argument, v);
            return null;
        }

        String id(Type type) {
            return switch (type) {
                case Type.ArrayType a -> id(a.elemtype) + "[]";
                case Type.CapturedType c -> "capture of " + id(c.wildcard);
                case Type.WildcardType w -> w.kind == BoundKind.UNBOUND ? "?" : w.kind + id(w.type);
                case Type.UnionClassType u -> id(u.getLub());
                case Type.IntersectionClassType i -> i.getComponents().stream().map(this::id)
                        .filter(part -> !part.equals("java.lang.Object")).sorted().collect(Collectors.joining("&"));
                case Type.ClassType c -> classId(c) + (c.getTypeArguments().isEmpty() ? ""
                        : c.getTypeArguments().stream().map(this::id).collect(Collectors.joining(",", "<", ">")));
                default -> type.hasTag(TypeTag.BOT) ? "null" : type.tsym.name.toString();
            };
        }

        String classId(Type.ClassType c) {
            if (Names.global(c.tsym) && c.getEnclosingType().isParameterized()) return id(c.getEnclosingType()) + "$" + c.tsym.name;
            return Objects.requireNonNullElse(names.id(c.tsym), "@" + names.anonymousAt.get(c.tsym));
        }
    }

    /** The names written in one file. A tree that javac made up has no text of its own, and is dropped. */
    static class Names extends TreeScanner<Void, Void> {
        record Use(String role, Symbol symbol) {}

        final CompilationUnitTree unit;
        final SourcePositions positions;
        final Types types;
        final String text;
        final TreeMap<Integer, Use> uses = new TreeMap<>();
        final Map<Symbol, Integer> declaredAt = new HashMap<>();
        final Map<Symbol, String> anonymousAt = new HashMap<>();

        Names(JavacTask task, CompilationUnitTree unit) throws IOException {
            this.unit = unit;
            positions = Trees.instance(task).getSourcePositions();
            types = Types.instance(((BasicJavacTask) task).getContext());
            text = unit.getSourceFile().getCharContent(true).toString();
            scan(unit, null);
        }

        void print(Path path) {
            uses.forEach((at, use) -> {
                String id = id(use.symbol);
                if (id == null) return;
                String type = use.role.equals("def") && use.symbol instanceof VarSymbol v ? typeOf(v) : null;
                OUT.println(String.join("\t", path.toString(), place(at, "\t"), use.role, kind(use.symbol), id,
                        type == null ? "" : type));
            });
        }

        String place(int at, String separator) {
            long line = unit.getLineMap().getLineNumber(at);
            return line + separator + (text.codePointCount((int) unit.getLineMap().getStartPosition(line), at) + 1);
        }

        int end(Tree tree) {
            return (int) positions.getEndPosition(unit, tree);
        }

        boolean written(int at, CharSequence word) {
            int end = at + word.length();
            return at >= 0 && word.length() > 0 && text.startsWith(word.toString(), at)
                    && (at == 0 || !Character.isJavaIdentifierPart(text.charAt(at - 1)))
                    && (end == text.length() || !Character.isJavaIdentifierPart(text.charAt(end)));
        }

        /** The first place at or after {@code from}, outside comments, where the word is written. */
        int find(int from, CharSequence word, int limit) {
            for (int at = from; at >= 0 && at < limit; at++) {
                if (text.startsWith("/*", at)) at = text.indexOf("*/", at + 2) + 1;
                else if (text.startsWith("//", at)) while (at < limit && "\r\n".indexOf(text.charAt(at)) < 0) at++;
                else if (written(at, word)) return at;
            }
            return -1;
        }

        void define(int at, Name name, Symbol symbol) {
            if (symbol == null || !written(at, name)) return;
            declaredAt.put(symbol, at);
            // A record component comes before the field and the parameters that javac derives from it.
            if (!uses.containsKey(at) || uses.get(at).role.equals("ref")) uses.put(at, new Use("def", symbol));
        }

        void refer(int at, CharSequence word, Symbol symbol) {
            if (symbol == null || !written(at, word) || symbol instanceof PackageSymbol) return;
            if (symbol instanceof VarSymbol && Set.of("this", "super", "class").contains(word.toString())) return;
            uses.putIfAbsent(at, new Use("ref", symbol.baseSymbol()));
        }

        @Override public Void visitClass(ClassTree tree, Void v) {
            var c = (JCClassDecl) tree;
            if (!c.name.isEmpty()) define(find(Math.max(c.pos, end(c.mods)), c.name, end(c)), c.name, c.sym);
            else anonymousAt.put(c.sym, place(text.indexOf('{', c.pos), ":"));
            if (c.sym != null) {
                for (var member : c.defs) {
                    if (member instanceof JCVariableDecl f && (f.mods.flags & Flags.RECORD) != 0) scan(f, v);
                }
                // An annotation that suits only the accessor is not on the field.
                for (var component : c.sym.getRecordComponents()) {
                    if (component.accessorMeth != null) scan(component.accessorMeth.mods, v);
                }
            }
            return super.visitClass(tree, v);
        }

        @Override public Void visitMethod(MethodTree tree, Void v) {
            var m = (JCMethodDecl) tree;
            if ((m.mods.flags & Flags.GENERATEDCONSTR) != 0) return null;
            define(m.pos, m.sym.isConstructor() ? m.sym.owner.name : m.name, m.sym);
            return super.visitMethod(tree, v);
        }

        @Override public Void visitVariable(VariableTree tree, Void v) {
            var d = (JCVariableDecl) tree;
            // An enum constant starts at its annotations.
            define(text.charAt(d.pos) == '@' ? find(end(d.mods.annotations.last()), d.name, end(d)) : d.pos, d.name, d.sym);
            return super.visitVariable(tree, v);
        }

        @Override public Void visitTypeParameter(TypeParameterTree tree, Void v) {
            var p = (JCTypeParameter) tree;
            int from = p.annotations.isEmpty() ? p.pos : end(p.annotations.last());
            if (p.type != null) define(find(from, p.name, end(p)), p.name, p.type.tsym);
            return super.visitTypeParameter(tree, v);
        }

        @Override public Void visitIdentifier(IdentifierTree tree, Void v) {
            var i = (JCIdent) tree;
            refer(i.pos, i.name, i.sym);
            return null;
        }

        @Override public Void visitMemberSelect(MemberSelectTree tree, Void v) {
            var s = (JCFieldAccess) tree;
            refer(end(s) - s.name.length(), s.name, s.sym);
            return super.visitMemberSelect(tree, v);
        }

        @Override public Void visitMemberReference(MemberReferenceTree tree, Void v) {
            var r = (JCMemberReference) tree;
            String word = r.getMode() == MemberReferenceTree.ReferenceMode.NEW ? "new" : r.name.toString();
            refer(end(r) - word.length(), word, r.sym);
            return super.visitMemberReference(tree, v);
        }

        @Override public Void visitNewClass(NewClassTree tree, Void v) {
            var n = (JCNewClass) tree;
            refer(n.pos, "new", n.def == null ? n.constructor : superConstructor(n.def));
            return super.visitNewClass(tree, v);
        }

        static Symbol superConstructor(JCClassDecl anonymous) {
            if (anonymous.sym == null || anonymous.sym.getInterfaces().nonEmpty()) return null;
            for (var member : anonymous.defs) {
                if (member instanceof JCMethodDecl m && m.sym.isConstructor()) {
                    return TreeInfo.symbol(TreeInfo.findConstructorCall(m).meth);
                }
            }
            return null;
        }

        static String kind(Symbol s) {
            if (s instanceof TypeVariableSymbol) return "typeparam";
            if (s instanceof TypeSymbol) return "type";
            if (s instanceof MethodSymbol) return s.isConstructor() ? "constructor" : "method";
            return s.getKind() == ElementKind.FIELD || s.getKind() == ElementKind.ENUM_CONSTANT ? "field" : "variable";
        }

        static boolean global(Symbol s) {
            if (s instanceof PackageSymbol) return true;
            if (s instanceof TypeVariableSymbol || s.name.isEmpty()) return false;
            if (s instanceof ClassSymbol c && (c.flags_field & Flags.IMPLICIT_CLASS) != 0) return false;
            return (s.owner instanceof PackageSymbol || s.owner instanceof ClassSymbol) && global(s.owner);
        }

        /** The symbol's id, or null for what has none: array members and undeclared members of local classes. */
        String id(Symbol s) {
            if (!global(s)) return declaredAt.containsKey(s) ? "@" + place(declaredAt.get(s), ":") : null;
            if (s instanceof ClassSymbol c) return c.flatname.toString();
            String member = id(s.owner) + "#" + s.name;
            if (!(s instanceof MethodSymbol)) return member;
            return s.type.getParameterTypes().stream().map(this::erased)
                    .collect(Collectors.joining(",", member + "(", ")"));
        }

        String erased(Type type) {
            Type t = types.erasure(type);
            if (t instanceof Type.ArrayType a) {
                String element = erased(a.elemtype);
                return element == null ? null : element + "[]";
            }
            return t.isPrimitive() ? t.tsym.name.toString() : t.hasTag(TypeTag.CLASS) ? id(t.tsym) : null;
        }

        /** Null for an inferred intersection, whose erasure depends on an order that the language leaves open. */
        String typeOf(VarSymbol v) {
            Type t = v.type;
            while (t instanceof Type.ArrayType || t instanceof Type.CapturedType) {
                t = t instanceof Type.ArrayType a ? a.elemtype : t.getUpperBound();
            }
            return t.isCompound() || t.isUnion() ? null : erased(v.type);
        }
    }
}
