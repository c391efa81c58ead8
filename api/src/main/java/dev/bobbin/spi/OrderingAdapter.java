package dev.bobbin.spi;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Adapts a queue that may look at its tasks. That queue gets the users' own objects and decides only the order. What is
 * stored is on record here, so that envelopes come back out, and so that nothing is lost when a comparator throws half
 * way through the rearranging of a heap.
 */
final class OrderingAdapter extends LockedQueue {
    private static final int SMALL = 1024;

    private final BlockingQueue<Runnable> queue;
    private final int capacity;

    /** Every stored task, oldest first. Each is also either in {@code byShown} and the queue, or a stray. */
    private Set<Entry> entries = new LinkedHashSet<>();

    private IdentityHashMap<Runnable, Queue<Entry>> byShown = new IdentityHashMap<>();

    /** Tasks that the queue accepted and then failed to keep. They leave first. */
    private final Queue<Entry> strays = new ArrayDeque<>();

    private int peak;

    OrderingAdapter(BlockingQueue<Runnable> queue, int capacity) {
        this.queue = queue;
        this.capacity = capacity;
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    protected boolean store(Runnable task, int size) {
        Entry entry = new Entry(task);
        try {
            if (size >= capacity || !show(entry)) {
                return false;
            }
        } catch (Throwable failure) {
            refill();
            throw failure;
        }
        entries.add(entry);
        peak = Math.max(peak, size);
        return true;
    }

    private boolean show(Entry entry) {
        if (!queue.offer(entry.shown)) {
            return false;
        }
        byShown.computeIfAbsent(entry.shown, shown -> new ArrayDeque<>(1)).add(entry);
        return true;
    }

    @Override
    protected Runnable take() {
        Entry entry = strays.isEmpty() ? takeFromQueue() : strays.remove();
        entries.remove(entry);
        if (peak > SMALL && entries.size() < peak / 8) {
            peak = entries.size();
            entries = new LinkedHashSet<>(entries);
            byShown = new IdentityHashMap<>(byShown);
        }
        return entry.task;
    }

    private Entry takeFromQueue() {
        try {
            Runnable shown = queue.poll();
            if (shown == null || !byShown.containsKey(shown)) {
                throw new IllegalStateException(queue.getClass().getName() + " did not give back a task that it took");
            }
            return forgetOldest(shown);
        } catch (Throwable failure) {
            strays.addAll(entries);
            byShown.clear();
            queue.clear();
            throw failure;
        }
    }

    private Entry forgetOldest(Runnable shown) {
        Queue<Entry> same = Objects.requireNonNull(byShown.get(shown));
        if (same.size() == 1) {
            byShown.remove(shown);
        }
        return same.remove();
    }

    @Override
    protected Iterator<Runnable> tasks() {
        return entries.stream().map(entry -> entry.task).iterator();
    }

    @Override
    protected void discard(BitSet positions) {
        Iterator<Entry> all = entries.iterator();
        Entry last = null;
        for (int position = 0; position < positions.length(); position++) {
            last = all.next();
            if (positions.get(position)) {
                all.remove();
            }
        }
        if (last == null || positions.cardinality() > 1 || !withdraw(last)) {
            refill();
        }
    }

    /** Takes one task out of the queue by identity, since {@code remove(Object)} could take an equal one. */
    private boolean withdraw(Entry entry) {
        Queue<Entry> same = byShown.get(entry.shown);
        if (same == null || same.peek() != entry) {
            return false;
        }
        try {
            for (Iterator<Runnable> shown = queue.iterator(); shown.hasNext(); ) {
                if (shown.next() == entry.shown) {
                    shown.remove();
                    forgetOldest(entry.shown);
                    return true;
                }
            }
            return false;
        } catch (RuntimeException | Error cannotRemove) {
            return false;
        }
    }

    /** Offers everything again in the order of arrival, which restores whatever order the queue keeps. */
    private void refill() {
        queue.clear();
        byShown = new IdentityHashMap<>();
        strays.clear();
        try {
            if (entries.stream().allMatch(this::show)) {
                return;
            }
        } catch (RuntimeException | Error cannotOrder) {
            // The tasks were accepted, so they run without an order rather than not at all.
        }
        queue.clear();
        byShown.clear();
        strays.addAll(entries);
    }

    /** The oldest task of a priority queue may be its most urgent, so there the comparator chooses. */
    @Override
    protected @Nullable Runnable takeVictim(Runnable newcomer, Predicate<Runnable> evictable) {
        if (!(queue instanceof PriorityBlockingQueue<Runnable> sorted)) {
            return super.takeVictim(newcomer, evictable);
        }
        Comparator<? super Runnable> order = Objects.requireNonNullElse(sorted.comparator(), OrderingAdapter::compare);
        Entry victim = null;
        for (Entry entry : entries) {
            if (evictable.test(entry.task) && (victim == null || order.compare(entry.shown, victim.shown) > 0)) {
                victim = entry;
            }
        }
        if (victim == null || order.compare(new Entry(newcomer).shown, victim.shown) > 0) {
            return null;
        }
        entries.remove(victim);
        if (!withdraw(victim)) {
            refill();
        }
        return victim.task;
    }

    @SuppressWarnings("unchecked") // A wrong type throws ClassCastException, as it does inside the queue.
    private static int compare(Object first, Object second) {
        return ((Comparable<Object>) first).compareTo(second);
    }

    /** One offer of a task. Compared by identity. */
    private static final class Entry {
        final Runnable task;
        final Runnable shown;

        Entry(Runnable task) {
            this.task = task;
            Object user = Tasks.userObject(task);
            shown = user instanceof Runnable runnable ? runnable : new ShownCallable(task, user);
        }
    }

    /** Stands for a {@code Callable}, which a queue of {@code Runnable}s cannot hold, and sorts as it would. */
    @SuppressWarnings("ComparableType") // It meets the other tasks in the queue, not only its own kind.
    private static final class ShownCallable extends QueuedTask implements Comparable<Runnable> {
        private final Runnable task;
        private final Object callable;

        ShownCallable(Runnable task, Object callable) {
            this.task = task;
            this.callable = callable;
        }

        @Override
        public int compareTo(Runnable other) {
            return compare(callable, Tasks.userObject(other));
        }

        @Override
        public void run() {
            task.run();
        }

        @Override
        protected int priority() {
            return Tasks.priority(task);
        }

        @Override
        protected String owner() {
            return Tasks.owner(task);
        }

        @Override
        protected Object userObject() {
            return callable;
        }
    }
}
