// The standard types that carry a project's values or decide its overloads, in outline.
// `abstract` marks the method that a lambda implements. A type lists all of its supertypes that are declared here.

class Object { String toString(); boolean equals(Object o); int hashCode(); Class<?> getClass(); }
class $Array<T> implements Cloneable, Serializable { int length; $Array<T> clone(); T $element(); }
class Enum<E> implements Comparable<E>, Serializable {
  String name(); int ordinal(); E[] values(); E valueOf(String s);
}
class Class<T> implements Type, Serializable {
  T cast(Object o); T newInstance(); T[] getEnumConstants(); Constructor<T> getConstructor(Object... a);
  Constructor<T> getDeclaredConstructor(Object... a); String getName(); String getSimpleName();
  Class<?> getSuperclass(); Class<?> getComponentType();
}
class Constructor<T> extends Executable { T newInstance(Object... a); }
interface Type {} interface Serializable {} interface Cloneable {} interface Appendable {}
class Void {} interface Readable {} interface Flushable {}
interface AutoCloseable { abstract void close(); }
interface Closeable extends AutoCloseable {}
interface Comparable<T> { abstract int compareTo(T o); }

interface CharSequence { int length(); char charAt(int i); CharSequence subSequence(int a, int b); }
class String implements CharSequence, Comparable<String>, Serializable {
  String format(Object... a); String formatted(Object... a); String valueOf(Object o); String join(Object... a);
  String substring(int... a); String trim(); String strip(); String replace(Object a, Object b); String intern();
  String replaceAll(String a, String b); String toLowerCase(Object... a); String toUpperCase(Object... a);
  String replaceFirst(String a, String b); String concat(String s); String repeat(int n); String[] split(Object... a);
  byte[] getBytes(Object... a);
  char[] toCharArray(); int indexOf(Object... a); int lastIndexOf(Object... a); boolean isEmpty();
  boolean startsWith(Object... a); boolean endsWith(String s); boolean contains(Object s);
}
class StringBuilder implements CharSequence, Appendable, Serializable { StringBuilder append(Object... a); }
class Number implements Serializable {
  int intValue(); long longValue(); double doubleValue(); float floatValue(); short shortValue(); byte byteValue();
}
class Integer extends Number implements Comparable<Integer> {
  int MAX_VALUE, MIN_VALUE; Class<Integer> TYPE; int parseInt(Object... a); Integer valueOf(Object o);
  String toHexString(int i);
  String toString(int... i);
}
class Long extends Number implements Comparable<Long> {
  long MAX_VALUE, MIN_VALUE; Class<Long> TYPE; long parseLong(Object... a); Long valueOf(Object o);
  String toString(long... i);
}
class Double extends Number implements Comparable<Double> {
  Class<Double> TYPE; double parseDouble(String s); Double valueOf(Object o);
}
class Float extends Number implements Comparable<Float> {
  Class<Float> TYPE; float parseFloat(String s); Float valueOf(Object o);
}
class Short extends Number implements Comparable<Short> { Class<Short> TYPE; }
class Byte extends Number implements Comparable<Byte> { Class<Byte> TYPE; }
class Character implements Comparable<Character>, Serializable { Class<Character> TYPE; char charValue(); }
class Boolean implements Comparable<Boolean>, Serializable {
  Class<Boolean> TYPE; Boolean TRUE, FALSE; boolean booleanValue();
}
class BigInteger extends Number implements Comparable<BigInteger> {}
class BigDecimal extends Number implements Comparable<BigDecimal> {}
class Math {
  int min(int a, int b); long min(long a, long b); double min(double a, double b);
  int max(int a, int b); long max(long a, long b); double max(double a, double b);
}
class System {
  PrintStream out, err; InputStream in; long nanoTime(); long currentTimeMillis(); String getProperty(String... a);
  String lineSeparator();
}
class Objects { <T> T requireNonNull(T t, Object... m); <T> T requireNonNullElse(T t, T other); }

class Throwable implements Serializable { String getMessage(); Throwable getCause(); }
class Error extends Throwable {} class Exception extends Throwable {} class RuntimeException extends Exception {}
class ExecutionException extends Exception {}
class IOException extends Exception {}
class InterruptedException extends Exception {}
class IllegalArgumentException extends RuntimeException {} class IllegalStateException extends RuntimeException {}

class InputStream implements Closeable {} class OutputStream implements Closeable, Flushable {}
class Reader implements Closeable, Readable {} class Writer implements Closeable, Appendable, Flushable {}
class ByteArrayInputStream extends InputStream {} class FileInputStream extends InputStream {}
class ByteArrayOutputStream extends OutputStream { byte[] toByteArray(); }
class FileOutputStream extends OutputStream {}
class PrintStream extends OutputStream implements Appendable {}
class Charset implements Comparable<Charset> { Charset forName(String s); Charset defaultCharset(); String name(); }
class StandardCharsets { Charset UTF_8, US_ASCII, ISO_8859_1; }
class Pattern implements Serializable { Pattern compile(String s, int... flags); String quote(String s); }
interface Path extends Comparable<Path>, Iterable<Path> {
  static Path of(Object... a); Path resolve(Object o); Path getParent(); Path getFileName(); Path toAbsolutePath();
  Path normalize(); Path relativize(Path p); File toFile();
}
class Paths { Path get(Object... a); }
class StringReader extends Reader {} class StringWriter extends Writer {} class PrintWriter extends Writer {}
class File implements Comparable<File>, Serializable { String getName(); String getPath(); Path toPath(); }
class ByteBuffer extends Buffer implements Comparable<ByteBuffer> {
  ByteBuffer allocate(int n); ByteBuffer wrap(Object... a); ByteBuffer slice(int... a); ByteBuffer duplicate();
  int remaining(); byte[] array();
}

interface Runnable { abstract void run(); }
interface Callable<V> { abstract V call(); }
interface Supplier<T> { abstract T get(); }
interface Consumer<T> { abstract void accept(T t); Consumer<T> andThen(Consumer<T> c); }
interface BiConsumer<T, U> { abstract void accept(T t, U u); }
interface Function<T, R> {
  abstract R apply(T t); <V> Function<T, V> andThen(Function<R, V> f); static <U> Function<U, U> identity();
}
interface BiFunction<T, U, R> { abstract R apply(T t, U u); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> {
  abstract boolean test(T t); Predicate<T> and(Predicate<T> p); Predicate<T> or(Predicate<T> p); Predicate<T> negate();
}
interface BiPredicate<T, U> { abstract boolean test(T t, U u); }
interface IntFunction<R> { abstract R apply(int i); }
interface ToIntFunction<T> { abstract int applyAsInt(T t); }
interface ToLongFunction<T> { abstract long applyAsLong(T t); }
interface ToDoubleFunction<T> { abstract double applyAsDouble(T t); }
interface PrivilegedAction<T> { abstract T run(); }
interface Comparator<T> {
  abstract int compare(T a, T b); Comparator<T> reversed();
  static <U> Comparator<U> comparing(Function<U, ?> f, Object... c);
  static <U> Comparator<U> comparingInt(ToIntFunction<U> f);
  static <U> Comparator<U> comparingLong(ToLongFunction<U> f);
  Comparator<T> thenComparing(Function<T, ?> f); Comparator<T> thenComparing(Comparator<T> c);
}

interface Iterator<E> { E next(); boolean hasNext(); void forEachRemaining(Consumer<E> c); }
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { E nextElement(); }
interface Iterable<T> { abstract Iterator<T> iterator(); void forEach(Consumer<T> c); Spliterator<T> spliterator(); }
interface Spliterator<T> { boolean tryAdvance(Consumer<T> c); void forEachRemaining(Consumer<T> c); }
interface Collection<E> extends Iterable<E> {
  int size(); boolean isEmpty(); boolean add(E e); boolean contains(Object o); boolean removeIf(Predicate<E> p);
  Stream<E> stream(); Stream<E> parallelStream(); Object[] toArray(); <T> T[] toArray(T[] a);
}
interface List<E> extends Collection<E> {
  E get(int i); E set(int i, E e); E remove(int i); E getFirst(); E getLast(); E removeFirst(); E removeLast();
  List<E> subList(int a, int b); List<E> reversed(); ListIterator<E> listIterator(int... i); int indexOf(Object o);
  void sort(Comparator<E> c); void replaceAll(UnaryOperator<E> f); static <T> List<T> of(T... a);
  static <T> List<T> copyOf(Collection<T> c);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... a); static <T> Set<T> copyOf(Collection<T> c); }
interface SortedSet<E> extends Set<E> {
  E first(); E last(); SortedSet<E> headSet(E e); SortedSet<E> tailSet(E e); SortedSet<E> subSet(E a, E b);
  Comparator<E> comparator();
}
interface NavigableSet<E> extends SortedSet<E> {
  NavigableSet<E> descendingSet();
  NavigableSet<E> headSet(E e, boolean b); NavigableSet<E> tailSet(E e, boolean b);
  NavigableSet<E> subSet(E a, boolean b, E c, boolean d);
  E floor(E e); E ceiling(E e); E lower(E e); E higher(E e); E pollFirst(); E pollLast();
}
interface Queue<E> extends Collection<E> { E poll(Object... a); E peek(); E remove(); E element(); }
interface BlockingQueue<E> extends Queue<E> { E take(); }
interface Deque<E> extends Queue<E> {
  E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E removeFirst();
  E removeLast(); Iterator<E> descendingIterator();
}
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> extends AbstractCollection<E> implements List<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
class ArrayList<E> extends AbstractList<E> { ArrayList(Collection<E> c) {} }
class LinkedList<E> extends AbstractList<E> implements Deque<E> { LinkedList(Collection<E> c) {} }
class CopyOnWriteArrayList<E> implements List<E> {}
class Vector<E> extends AbstractList<E> {
  E elementAt(int i); E firstElement(); E lastElement(); Enumeration<E> elements();
}
class Stack<E> extends Vector<E> { E pop(); E peek(); E push(E e); }
class HashSet<E> extends AbstractSet<E> { HashSet(Collection<E> c) {} }
class LinkedHashSet<E> extends HashSet<E> { LinkedHashSet(Collection<E> c) {} }
class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E> { TreeSet(Collection<E> c) {} }
class EnumSet<E> extends AbstractSet<E> {
  <T> EnumSet<T> copyOf(Collection<T> c); <T> EnumSet<T> of(T... a); <T> EnumSet<T> allOf(Class<T> c);
  <T> EnumSet<T> noneOf(Class<T> c);
}
class ArrayDeque<E> implements Deque<E> {} class ConcurrentLinkedDeque<E> implements Deque<E> {}
class PriorityQueue<E> implements Queue<E> {} class ConcurrentLinkedQueue<E> implements Queue<E> {}
class LinkedBlockingQueue<E> implements BlockingQueue<E> {} class ArrayBlockingQueue<E> implements BlockingQueue<E> {}
class ServiceLoader<S> implements Iterable<S> {
  <T> ServiceLoader<T> load(Class<T> c, Object... a); Optional<S> findFirst();
}

interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); }
  V get(Object k); V getOrDefault(Object k, V v); V put(K k, V v); V putIfAbsent(K k, V v); V remove(Object k);
  V computeIfAbsent(K k, Function<K, V> f); V computeIfPresent(K k, BiFunction<K, V, V> f); int size();
  V compute(K k, BiFunction<K, V, V> f); V merge(K k, V v, BiFunction<V, V, V> f); void forEach(BiConsumer<K, V> c);
  void replaceAll(BiFunction<K, V, V> f); Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet();
  static <A, B> Map<A, B> of(A k, B v, Object... more); static <A, B> Map<A, B> copyOf(Map<A, B> m);
  static <A, B> Entry<A, B> entry(A k, B v);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
interface NavigableMap<K, V> extends SortedMap<K, V> {
  Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> floorEntry(K k); Entry<K, V> ceilingEntry(K k);
  Entry<K, V> lowerEntry(K k); Entry<K, V> higherEntry(K k); NavigableMap<K, V> descendingMap();
  NavigableMap<K, V> headMap(Object... a); NavigableMap<K, V> tailMap(Object... a);
  NavigableMap<K, V> subMap(Object... a);
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class AbstractMap<K, V> implements Map<K, V> {}
class HashMap<K, V> extends AbstractMap<K, V> { HashMap(Map<K, V> m) {} }
class LinkedHashMap<K, V> extends HashMap<K, V> {}
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {}
class EnumMap<K, V> extends AbstractMap<K, V> {} class IdentityHashMap<K, V> extends AbstractMap<K, V> {}
class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class Hashtable<K, V> implements Map<K, V> { Enumeration<V> elements(); }
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V> {}

class Arrays {
  <T> List<T> asList(T... a); <T> Stream<T> stream(T[] a, int... range); <T> T[] copyOf(T[] a, int n);
  <T> T[] copyOfRange(T[] a, int from, int to); <T> void sort(T[] a, Comparator<T> c); String toString(Object a);
}
class Collections {
  <T> List<T> emptyList(); <T> Set<T> emptySet(); <K, V> Map<K, V> emptyMap(); <T> List<T> singletonList(T t);
  <T> Set<T> singleton(T t); <T> List<T> unmodifiableList(List<T> c); <T> Set<T> unmodifiableSet(Set<T> c);
  <T> Collection<T> unmodifiableCollection(Collection<T> c); <K, V> Map<K, V> unmodifiableMap(Map<K, V> m);
  <T> void sort(List<T> l, Comparator<T> c); <T> T max(Collection<T> c, Comparator<T>... by);
  <T> T min(Collection<T> c, Comparator<T>... by);
}

class Optional<T> {
  <U> Optional<U> of(U u); <U> Optional<U> ofNullable(U u); <U> Optional<U> empty(); T get(); T orElse(T t);
  T orElseGet(Supplier<T> s); T orElseThrow(Supplier<?>... s); Optional<T> or(Supplier<Optional<T>> s);
  Stream<T> stream();
  Optional<T> filter(Predicate<T> p); <U> Optional<U> map(Function<T, U> f);
  <U> Optional<U> flatMap(Function<T, Optional<U>> f);
  void ifPresent(Consumer<T> c); void ifPresentOrElse(Consumer<T> c, Runnable r); boolean isPresent();
}
interface Stream<T> extends AutoCloseable {
  static <U> Stream<U> of(U... a); static <U> Stream<U> concat(Stream<U> a, Stream<U> b);
  static <U> Stream<U> generate(Supplier<U> s);
  <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f);
  Stream<T> filter(Predicate<T> p);
  Stream<T> takeWhile(Predicate<T> p); Stream<T> dropWhile(Predicate<T> p); Stream<T> peek(Consumer<T> c);
  Stream<T> sorted(Comparator<T>... c); Stream<T> distinct(); Stream<T> limit(long n); Stream<T> skip(long n);
  Stream<T> parallel(); Stream<T> sequential(); IntStream mapToInt(ToIntFunction<T> f);
  LongStream mapToLong(ToLongFunction<T> f); DoubleStream mapToDouble(ToDoubleFunction<T> f);
  void forEach(Consumer<T> c); void forEachOrdered(Consumer<T> c); boolean anyMatch(Predicate<T> p);
  boolean allMatch(Predicate<T> p); boolean noneMatch(Predicate<T> p); Optional<T> findFirst(); Optional<T> findAny();
  Optional<T> min(Comparator<T> c); Optional<T> max(Comparator<T> c); Optional<T> reduce(BinaryOperator<T> f);
  T reduce(T t, BinaryOperator<T> f); <U> U reduce(U u, BiFunction<U, T, U> f, BinaryOperator<U> g); long count();
  <R> R collect(Supplier<R> s, BiConsumer<R, T> a, BiConsumer<R, R> c);
  List<T> toList(); Iterator<T> iterator(); <R> R collect(Collector<T, ?, R> c); <A> A[] toArray(IntFunction<A[]> f);
}
interface IntStream {
  IntStream range(int a, int b); IntStream rangeClosed(int a, int b); IntStream filter(Object p);
  <U> Stream<U> mapToObj(IntFunction<U> f); int sum();
}
class StreamSupport { <T> Stream<T> stream(Spliterator<T> s, boolean parallel); }
interface Collector<T, A, R> {}
class Collectors {
  <T> Collector<T, ?, List<T>> toList(); <T> Collector<T, ?, Set<T>> toSet();
  Collector<?, ?, String> joining(Object... a);
  <T> Collector<T, ?, List<T>> toUnmodifiableList(); <T, C> Collector<T, ?, C> toCollection(Supplier<C> s);
  <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> k, Function<T, V> v, Object... more);
  <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> f);
  <T, K, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> f, Collector<T, ?, D> c);
  <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<T> p);
  <T, U, R> Collector<T, ?, R> mapping(Function<T, U> f, Collector<U, ?, R> c);
}

interface Future<V> { V get(Object... a); }
interface Executor { abstract void execute(Runnable r); }
interface ExecutorService extends Executor { <T> Future<T> submit(Callable<T> c); }
interface CompletionStage<T> {
  <U> CompletableFuture<U> thenApply(Function<T, U> f);
  <U> CompletableFuture<U> thenApplyAsync(Function<T, U> f, Executor... e);
  <U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> f);
  <U> CompletableFuture<U> thenComposeAsync(Function<T, CompletionStage<U>> f, Executor... e);
  <U, V> CompletableFuture<V> thenCombine(CompletionStage<U> s, BiFunction<T, U, V> f);
  <U> CompletableFuture<U> handle(BiFunction<T, Throwable, U> f);
  <U> CompletableFuture<U> handleAsync(BiFunction<T, Throwable, U> f, Executor... e);
  CompletableFuture<Void> thenAccept(Consumer<T> c);
  CompletableFuture<Void> thenAcceptAsync(Consumer<T> c, Executor... e);
  CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> c);
  CompletableFuture<T> exceptionally(Function<Throwable, T> f);
  CompletableFuture<T> whenCompleteAsync(BiConsumer<T, Throwable> c, Executor... e);
  CompletableFuture<T> toCompletableFuture();
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
  T join(); T getNow(T t); <U> CompletableFuture<U> completedFuture(U u);
  <U> CompletableFuture<U> supplyAsync(Supplier<U> s, Executor... e);
}
class AtomicReference<V> {
  AtomicReference(V v) {} V get(); V getAndSet(V v); V updateAndGet(UnaryOperator<V> f);
  V getAndUpdate(UnaryOperator<V> f);
}
class AtomicReferenceArray<E> { E get(int i); }
class AtomicInteger extends Number { int get(); int incrementAndGet(); int getAndIncrement(); }
class AtomicLong extends Number { long get(); long incrementAndGet(); long getAndIncrement(); }
class ThreadLocal<T> { T get(); <S> ThreadLocal<S> withInitial(Supplier<S> s); }
class Reference<T> { T get(); }
class WeakReference<T> extends Reference<T> { WeakReference(T t, Object... q) {} }
class SoftReference<T> extends Reference<T> { SoftReference(T t, Object... q) {} }
