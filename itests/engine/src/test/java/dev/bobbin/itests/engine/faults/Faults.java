package dev.bobbin.itests.engine.faults;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Decides which allocation, or which call of foreign code, fails. Each has a site, which is its name. */
public final class Faults {
    /** How long a cause that lasts goes on. */
    private static final long SPELL = MILLISECONDS.toNanos(Long.getLong("test.spell", 2));

    private static final String INJECTED = "injected";
    private static final Field LIST_STORAGE = storageOf(ArrayList.class, "elementData");
    private static final Field DEQUE_STORAGE = storageOf(ArrayDeque.class, "elements");

    private static volatile Faults armed;

    enum Kind {
        ONE_ALLOCATION,
        /** From that allocation on, every allocation on every thread fails for a while. */
        FULL_HEAP,
        EXCEPTION,
        /** From that call on, the same method throws an {@code Error} for a while. */
        ERROR;

        boolean isOfMemory() {
            return this == ONE_ALLOCATION || this == FULL_HEAP;
        }
    }

    private final Kind kind;
    private final String site;
    private final int occurrence;
    private final Map<String, AtomicInteger> hits = new ConcurrentHashMap<>();
    private volatile Long endOfSpell;

    /** Plans a failure at the given hit of a site, counted from 1. */
    Faults(Kind kind, String site, int occurrence) {
        this.kind = kind;
        this.site = site;
        this.occurrence = occurrence;
    }

    void arm() {
        armed = this;
    }

    static void disarm() {
        armed = null;
    }

    Map<String, AtomicInteger> hits() {
        return new TreeMap<>(hits);
    }

    boolean struck() {
        return endOfSpell != null;
    }

    static boolean explains(Throwable failure) {
        return failure != null && (INJECTED.equals(failure.getMessage()) || explains(failure.getCause()));
    }

    /** Called by the instrumented classes. */
    public static void allocation(String site) {
        Faults plan = armed;
        if (plan != null && plan.kind.isOfMemory() && plan.failsAt(site)) {
            throw new OutOfMemoryError(INJECTED);
        }
    }

    /** Called by the instrumented classes before they add to a collection, which is free if it has room. */
    public static void addition(Object collection, String site) throws IllegalAccessException {
        boolean hasRoom = (collection instanceof ArrayList<?> list && list.size() < length(LIST_STORAGE, list))
                || (collection instanceof ArrayDeque<?> deque && deque.size() + 1 < length(DEQUE_STORAGE, deque));
        if (!hasRoom) {
            allocation(site);
        }
    }

    /** Called at the start of each piece of foreign code. */
    static void call(String site) {
        Faults plan = armed;
        if (plan != null && !plan.kind.isOfMemory() && plan.failsAt(site)) {
            if (plan.kind == Kind.ERROR) {
                throw new StackOverflowError(INJECTED);
            }
            throw new IllegalStateException(INJECTED);
        }
    }

    private boolean failsAt(String here) {
        int hit = hits.computeIfAbsent(here, unused -> new AtomicInteger()).incrementAndGet();
        Long end = endOfSpell;
        if (end != null) {
            boolean lasts = kind == Kind.FULL_HEAP || (kind == Kind.ERROR && here.equals(site));
            return lasts && System.nanoTime() - end < 0 && !isInitializingAClass();
        }
        if (hit != occurrence || !here.equals(site) || isInitializingAClass()) {
            return false;
        }
        endOfSpell = System.nanoTime() + SPELL;
        return true;
    }

    /** A class that fails to initialize stays broken, which would fail every later trial too. */
    private static boolean isInitializingAClass() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }

    private static int length(Field storage, Object collection) throws IllegalAccessException {
        return ((Object[]) storage.get(collection)).length;
    }

    private static Field storageOf(Class<?> type, String name) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException("this JDK lays out " + type + " in another way", e);
        }
    }

    @Override
    public String toString() {
        return "hit " + occurrence + " of " + site;
    }
}
