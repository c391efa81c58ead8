package dev.bobbin.spi;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.spi.Ledger.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Adapts a queue that may look at its tasks. That queue gets the users' own objects and decides only the order. What is
 * stored is in a {@link Ledger}, so that envelopes come back out, and so that nothing is lost when a comparator throws
 * half way through the rearranging of a heap. An object that the ledger does not know is a stranger's task.
 *
 * <p>A queue that has thrown is emptied and filled again from the ledger. Where that fails too, its tasks become strays,
 * which leave first and by arrival: they were accepted, so they run without an order rather than not at all.
 */
final class OrderingAdapter implements TaskQueue {
    private final ShortLock lock = new ShortLock();
    private final BlockingQueue<Runnable> queue;
    private final int capacity;

    /** The order of a {@link PriorityBlockingQueue}; null for any other queue. */
    private final @Nullable Comparator<? super Runnable> order;

    private final Ledger ledger = new Ledger();
    private final @Nullable Victims victims;
    private final Predicate<Runnable> adoption = this::adopt;

    /** The strays are always the oldest entries. */
    @GuardedBy("lock")
    private int strays;

    /** Entries that were evicted but are still in the queue, since a heap needs linear time to find one. */
    @GuardedBy("lock")
    private int evicted;

    /** Returns the interface, so that checking a caller's bytecode does not load this class. */
    static TaskQueue of(BlockingQueue<Runnable> queue, int capacity) {
        return new OrderingAdapter(queue, capacity);
    }

    private OrderingAdapter(BlockingQueue<Runnable> queue, int capacity) {
        this.queue = queue;
        this.capacity = capacity;
        order = queue instanceof PriorityBlockingQueue<Runnable> sorted
                ? Objects.requireNonNullElse(sorted.comparator(), ShownCallable::compareNaturally)
                : null;
        victims = order == null ? null : new Victims(ledger, order);
    }

    @Override
    public boolean offer(Runnable task) {
        Entry entry = new Entry(task, ShownCallable.shownFor(task));
        lock.lock();
        try {
            return ledger.size() - evicted < capacity && store(entry);
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private boolean store(Entry entry) {
        Entry any = ledger.oldest();
        if (order != null && any != null && !any.stray) {
            // Most tasks that cannot be compared fail here, where that costs no refill.
            int unused = order.compare(entry.shown, any.shown);
        }
        ledger.add(entry);
        try {
            if (!queue.offer(entry.shown)) {
                ledger.remove(entry);
                return false;
            }
        } catch (Throwable failure) {
            // It is forgotten only once the queue is empty, or a copy left there would pass for a stranger's.
            makeAllStrays();
            forget(entry);
            refill();
            throw failure;
        }
        if (victims != null) {
            victims.added(entry);
        }
        return true;
    }

    @Override
    public @Nullable Runnable poll() {
        lock.lock();
        try {
            Entry oldest = ledger.oldest();
            Runnable task = oldest != null && oldest.stray ? forget(oldest) : takeFromQueue();
            if (evicted > 0 && evicted == ledger.size()) {
                makeAllStrays();
            }
            return task;
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private @Nullable Runnable takeFromQueue() {
        try {
            for (Runnable shown = queue.poll(); shown != null; shown = queue.poll()) {
                Entry entry = ledger.find(shown);
                if (entry == null) {
                    return shown;
                }
                if (!entry.gone) {
                    return forget(entry);
                }
                ledger.remove(entry);
                evicted--;
            }
            if (ledger.size() > evicted) {
                throw new IllegalStateException(queue.getClass().getName() + " did not give back a task that it took");
            }
            return null;
        } catch (Throwable failure) {
            // No refill, after which the next poll might fail in the same way, and so on for ever.
            makeAllStrays();
            throw failure;
        }
    }

    @GuardedBy("lock")
    private Runnable forget(Entry entry) {
        ledger.remove(entry);
        strays -= entry.stray ? 1 : 0;
        if (victims != null) {
            victims.dropIfStale();
        }
        return entry.task;
    }

    @Override
    public int size() {
        lock.lock();
        try {
            int inQueue = strays + queue.size();
            return (inQueue > ledger.size() ? inQueue : ledger.size()) - evicted;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        lock.lock();
        try {
            List<Entry> chosen = first(filter, limit);
            List<Runnable> removed = tasksOf(chosen);
            if (chosen.size() == 1) {
                withdraw(chosen.get(0));
            } else if (!chosen.isEmpty()) {
                makeAllStrays();
                for (int i = 0; i < chosen.size(); i++) {
                    forget(chosen.get(i));
                }
                refill();
            }
            return removed;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public List<Runnable> snapshot(int limit) {
        lock.lock();
        try {
            return tasksOf(first(any -> true, limit));
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private List<Entry> first(Predicate<Runnable> filter, int limit) {
        if (strays + queue.size() > ledger.size()) {
            queue.forEach(this::adopt);
        }
        List<Entry> found = new ArrayList<>();
        for (Entry entry = ledger.oldest(); entry != null && found.size() < limit; entry = entry.newer) {
            if (!entry.gone && filter.test(entry.task)) {
                found.add(entry);
            }
        }
        return found;
    }

    private static List<Runnable> tasksOf(List<Entry> entries) {
        List<Runnable> tasks = new ArrayList<>(entries.size());
        entries.forEach(entry -> tasks.add(entry.task));
        return tasks;
    }

    /** The oldest task of a priority queue may be its most urgent, so there the comparator chooses. */
    @Override
    public @Nullable Runnable evict(Runnable newcomer, Predicate<Runnable> evictable) {
        if (order == null || victims == null) {
            return TaskQueue.super.evict(newcomer, evictable);
        }
        lock.lock();
        try {
            Entry victim = victims.leastUrgent(evictable);
            if (victim == null || order.compare(ShownCallable.shownFor(newcomer), victim.shown) > 0) {
                return null;
            }
            if (victim.stray || queue.getClass() != PriorityBlockingQueue.class) {
                // A subclass may have a bound of its own, and needs the room.
                withdraw(victim);
            } else {
                victim.gone = true;
                if (++evicted > ledger.size() / 2) {
                    makeAllStrays();
                    refill();
                }
            }
            return victim.task;
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private void withdraw(Entry entry) {
        boolean withdrawn;
        try {
            withdrawn = entry.stray || new IdentityMatcher(List.of(entry.shown)).removeOneFrom(queue);
        } catch (RuntimeException | Error cannotRemove) {
            withdrawn = false;
        }
        if (withdrawn) {
            forget(entry);
        } else {
            makeAllStrays();
            forget(entry);
            refill();
        }
    }

    /** Enters a stranger's task in the ledger. Always returns true. */
    private boolean adopt(Runnable shown) {
        if (ledger.find(shown) == null) {
            ledger.add(new Entry(shown, shown));
        }
        return true;
    }

    /** Empties the queue, so that the ledger alone holds the tasks. */
    @GuardedBy("lock")
    private void makeAllStrays() {
        try {
            queue.removeIf(adoption);
        } catch (RuntimeException | Error cannotRemove) {
            queue.clear();
        }
        for (Entry entry = ledger.oldest(); entry != null; entry = entry.newer) {
            entry.stray = true;
            if (entry.gone) {
                ledger.remove(entry);
            }
        }
        evicted = 0;
        strays = ledger.size();
    }

    /** Offers the strays in the order of arrival, which restores whatever order the queue keeps. */
    @GuardedBy("lock")
    private void refill() {
        try {
            for (Entry entry = ledger.oldest(); entry != null && queue.offer(entry.shown); entry = entry.newer) {
                entry.stray = false;
                strays--;
            }
        } catch (RuntimeException | Error cannotOrder) {
            // Some strays are left, which is answered below.
        }
        if (strays > 0) {
            makeAllStrays();
        }
    }

    @Override
    public int capacity() {
        return capacity;
    }
}
