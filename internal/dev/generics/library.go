package generics

import "strings"

// Prelude declares what the programs of a file share.
const Prelude = `import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
class Box<T> { T item; Box() {} Box(T t) {} T get() { return item; } void set(T t) {} List<? extends T> all() { return null; } Box<? super T> up() { return null; } Class<?> kind() { return null; } }
class Crate<T> extends Box<List<T>> { Crate() {} Crate(Collection<? extends T> c) {} }
class Pair<A, B> { Pair(A a, B b) {} A left() { return null; } B right() { return null; } Pair<B, A> swap() { return null; } }
class Twin<T> extends Pair<T, T> { Twin(T t) { super(t, t); } }
class Num<N extends Number> extends Box<N> { Num(N n) {} }
class Dep<A, B extends A> extends Pair<A, B> { Dep(A a, B b) { super(a, b); } }
class Node<S extends Node<S>> { S self() { return null; } static <U extends Node<U>> U make() { return null; } }
class Leaf extends Node<Leaf> implements Supplier<String> { public String get() { return ""; } }
interface Rows<T> extends Supplier<T[]> {}
interface Below<T> extends Supplier<List<? extends T>> {}
interface Task<R, X extends Exception> { R run() throws X; static <R, X extends Exception> R call(Task<R, X> t) throws X { return t.run(); } }
interface Step<A, R, X extends Exception> { R run(A a) throws X; static <A, R, X extends Exception> R call(A a, Step<? super A, ? extends R, X> s) throws X { return s.run(a); } }
interface Rank<T extends Comparable<T>> { T best(T t); }
enum Color { RED }
`

// classTable has a class to a line: its supertypes after ":", and its function type after "=".
const classTable = `Object
Serializable
CharSequence
Comparable<T>
String : CharSequence, Comparable<String>, Serializable
Number : Serializable
Integer : Number, Comparable<Integer>
Long : Number, Comparable<Long>
Boolean : Comparable<Boolean>, Serializable
Enum<E extends Color> : Comparable<E>
Color : Enum<Color>
Exception
IOException : Exception
RuntimeException : Exception
Class<T>
Optional<T>
Iterable<T>
Collection<T> : Iterable<T>
List<T> : Collection<T>
Set<T> : Collection<T>
ArrayList<T> : List<T>, Serializable
Map<K, V>
HashMap<K, V> : Map<K, V>
Stream<T>
Collector<T, A, R>
Box<T>
Crate<T> : Box<List<T>>
Pair<A, B>
Twin<T> : Pair<T, T>
Num<N extends Number> : Box<N>
Dep<A extends Number, B extends Integer> : Pair<A, B>
Node<S extends Leaf>
Leaf : Node<Leaf>, Supplier<String>
Runnable = void()
Supplier<T> = T()
Rows<T> : Supplier<T[]> = T[]()
Below<T> : Supplier<List<? extends T>> = List<? extends T>()
Consumer<T> = void(T)
Predicate<T> = boolean(T)
Function<T, R> = R(T)
UnaryOperator<T> : Function<T, T> = T(T)
ToIntFunction<T> = int(T)
BiFunction<T, U, R> = R(T, U)
BinaryOperator<T> : BiFunction<T, T, T> = T(T, T)
BiConsumer<T, U> = void(T, U)
Comparator<T> = int(T, T)
Task<R, X extends Exception> = R()
Step<A, R, X extends Exception> = R(A)
Rank<T extends String> = T(T)`

// methodTable has a method to a line. One whose name has no dot takes its receiver as the first parameter.
const methodTable = `<T> List<T> List.of()
<T> List<T> List.of(T)
<T> List<T> List.of(T, T)
<T> Set<T> Set.of(T)
<T> List<T> List.copyOf(Collection<? extends T>)
<T> List<T> Arrays.asList(T, T)
<T> List<T> Arrays.asList(T[])
<T> Stream<T> Arrays.stream(T[])
<K, V> Map<K, V> Map.of(K, V)
<T> List<T> Collections.emptyList()
<T> List<T> Collections.unmodifiableList(List<? extends T>)
<T> List<T> Collections.synchronizedList(List<T>)
<T extends String> T Collections.max(Collection<? extends T>)
<T> T Collections.max(Collection<? extends T>, Comparator<? super T>)
<T extends Integer> void Collections.sort(List<T>)
<T> void Collections.copy(List<? super T>, List<? extends T>)
<E extends Color> Set<E> EnumSet.allOf(Class<E>)
<E extends Color> E Enum.valueOf(Class<E>, String)
<T> T Objects.requireNonNull(T)
<T> T Objects.requireNonNullElse(T, T)
boolean Objects.nonNull(Object)
String String.valueOf(Object)
String String.valueOf(int)
int Integer.parseInt(String)
Integer Integer.valueOf(int)
long Long.sum(long, long)
int Math.max(int, int)
<T> Optional<T> Optional.of(T)
<T> Optional<T> Optional.empty()
<T> Stream<T> Stream.of(T)
<T> Stream<T> Stream.concat(Stream<? extends T>, Stream<? extends T>)
<T> Stream<T> Stream.generate(Supplier<? extends T>)
<T> Function<T, T> Function.identity()
<T extends String> Comparator<T> Comparator.naturalOrder()
<T, U extends String> Comparator<T> Comparator.comparing(Function<? super T, ? extends U>)
<T, U> Comparator<T> Comparator.comparing(Function<? super T, ? extends U>, Comparator<? super U>)
<T> Comparator<T> Comparator.comparingInt(ToIntFunction<? super T>)
<T> Comparator<T> Comparator.nullsFirst(Comparator<? super T>)
<T> Collector<T, ?, List<T>> Collectors.toList()
<T> Collector<T, ?, Set<T>> Collectors.toSet()
<T> Collector<T, ?, Long> Collectors.counting()
<T> Collector<T, ?, ArrayList<T>> Collectors.toCollection(Supplier<ArrayList<T>>)
<T, K, V> Collector<T, ?, Map<K, V>> Collectors.toMap(Function<? super T, ? extends K>, Function<? super T, ? extends V>)
<T, K> Collector<T, ?, Map<K, List<T>>> Collectors.groupingBy(Function<? super T, ? extends K>)
<T, K, D> Collector<T, ?, Map<K, D>> Collectors.groupingBy(Function<? super T, ? extends K>, Collector<? super T, ?, D>)
<T, U, R> Collector<T, ?, R> Collectors.mapping(Function<? super T, ? extends U>, Collector<? super U, ?, R>)
<T, R, Q> Collector<T, ?, Q> Collectors.collectingAndThen(Collector<T, ?, R>, Function<R, Q>)
<U extends Leaf> U Node.make()
<R, X extends Exception> R Task.call(Task<R, X>)
<A, R, X extends Exception> R Step.call(A, Step<? super A, ? extends R, X>)
<T> ArrayList<T> ArrayList.new()
<T> ArrayList<T> ArrayList.new(Collection<? extends T>)
<K, V> HashMap<K, V> HashMap.new()
<K, V> HashMap<K, V> HashMap.new(Map<? extends K, ? extends V>)
<T> Box<T> Box.new()
<T> Box<T> Box.new(T)
<T> Crate<T> Crate.new(Collection<? extends T>)
<A, B> Pair<A, B> Pair.new(A, B)
<T> Twin<T> Twin.new(T)
<N extends Number> Num<N> Num.new(N)
<A extends Number, B extends Integer> Dep<A, B> Dep.new(A, B)
<T> Class<? extends T> getClass(T)
String toString(Object)
int length(String)
int intValue(Number)
<T> int compareTo(Comparable<T>, T)
<T> T cast(Class<T>, Object)
<T> Class<? super T> getSuperclass(Class<T>)
<T, U> Class<? extends U> asSubclass(Class<T>, Class<U>)
<T> T get(List<T>, int)
<T> boolean add(Collection<T>, T)
<T> boolean addAll(Collection<T>, Collection<? extends T>)
<T> List<T> reversed(List<T>)
<T> Stream<T> stream(Collection<T>)
<T, U> U[] toArray(Collection<T>, U[])
<T> void forEach(Iterable<T>, Consumer<? super T>)
<T> void sort(List<T>, Comparator<? super T>)
<K, V> Set<K> keySet(Map<K, V>)
<K, V> V put(Map<K, V>, K, V)
<K, V> V computeIfAbsent(Map<K, V>, K, Function<? super K, ? extends V>)
<T> T orElse(Optional<T>, T)
<T, X extends Exception> T orElseThrow(Optional<T>, Supplier<? extends X>)
<T, U> Optional<U> map(Optional<T>, Function<? super T, ? extends U>)
<T, U> Optional<U> flatMap(Optional<T>, Function<? super T, ? extends Optional<? extends U>>)
<T, R> Stream<R> map(Stream<T>, Function<? super T, ? extends R>)
<T, R> Stream<R> flatMap(Stream<T>, Function<? super T, ? extends Stream<? extends R>>)
<T> Stream<T> filter(Stream<T>, Predicate<? super T>)
<T> Stream<T> sorted(Stream<T>, Comparator<? super T>)
<T> List<T> toList(Stream<T>)
<T> Optional<T> findFirst(Stream<T>)
<T, R> R collect(Stream<T>, Collector<? super T, ?, R>)
<T, U> U reduce(Stream<T>, U, BiFunction<U, ? super T, U>, BinaryOperator<U>)
<T> Comparator<T> reversed(Comparator<T>)
<T, U extends String> Comparator<T> thenComparing(Comparator<T>, Function<? super T, ? extends U>)
<T, R> R apply(Function<T, R>, T)
<T, R, V> Function<T, V> andThen(Function<T, R>, Function<? super R, ? extends V>)
<T> T get(Supplier<T>)
<T> T get(Box<T>)
<T> void set(Box<T>, T)
<T> List<? extends T> all(Box<T>)
<T> Box<? super T> up(Box<T>)
<T> Class<?> kind(Box<T>)
<A, B> A left(Pair<A, B>)
<A, B> B right(Pair<A, B>)
<A, B> Pair<B, A> swap(Pair<A, B>)
<S extends Leaf> S self(Node<S>)
<R, X extends Exception> R run(Task<R, X>)`

// A class is a row of classTable. In both tables a bound is only a hint of which type arguments are likely to fit.
type class struct {
	name     string
	params   []typeParam
	supers   []*term
	function *method
}

// A method is a row of methodTable, a function type, or a method that a program declares for itself.
type method struct {
	name     string
	vars     []typeParam
	params   []*term
	result   *term
	instance bool
}

var (
	classes     []*class
	classByName = map[string]*class{}
	methods     []*method
)

func init() {
	for line := range strings.Lines(classTable) {
		r := read(line)
		c := &class{name: r.next(), params: r.typeParams()}
		if r.skip(":") {
			c.supers = r.terms(",")
		}
		if r.skip("=") {
			c.function = &method{result: r.term(), params: r.params()}
		}
		classes, classByName[c.name] = append(classes, c), c
	}
	for line := range strings.Lines(methodTable) {
		r := read(line)
		m := &method{vars: r.typeParams(), result: r.term(), name: r.next(), params: r.params()}
		m.instance = !strings.Contains(m.name, ".")
		methods = append(methods, m)
	}
}

func (r *reader) params() []*term {
	if r.next(); r.skip(")") {
		return nil
	}
	return r.terms(",")
}

// arguments binds the type parameters of t's class. Those of a raw type are Object.
func (c *class) arguments(t *term) bindings {
	b := bindings{}
	for i, p := range c.params {
		if b[p.name] = named("Object"); i < len(t.args) {
			b[p.name] = t.args[i]
		}
	}
	return b
}

// viewAs returns the supertype of t that has the given name, or nil.
func viewAs(t *term, name string) *term {
	if t.name == name {
		return t
	}
	if name == "Object" && t.name != "void" {
		return named(name)
	}
	if c := classByName[t.name]; c != nil {
		for _, super := range c.supers {
			if view := viewAs(c.arguments(t).apply(super), name); view != nil {
				return view
			}
		}
	}
	return nil
}
