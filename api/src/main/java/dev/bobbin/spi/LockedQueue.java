package dev.bobbin.spi;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A base for queues that are written as single-threaded code. It counts the tasks and calls the protected methods one
 * thread at a time. They must be brief, must not call back into the pool, and must change nothing if they throw.
 * {@link #take} should allocate nothing; a {@link SlidingList} keeps both rules.
 *
 * <p>The lock is a {@link ShortLock}, so a call costs one compare-and-set.
 */
@ConsumerType
public abstract class LockedQueue implements TaskQueue {
    private static final AtomicIntegerFieldUpdater<LockedQueue> SIZE =
            AtomicIntegerFieldUpdater.newUpdater(LockedQueue.class, "size");

    private final ShortLock lock = new ShortLock();

    /** Written under the lock, once in a call. */
    private volatile int size;

    /** For subclasses. */
    protected LockedQueue() {
        // Looking up and initializing even the JDK's classes needs memory, so it must not be left to a full heap.
        for (Class<?> type : List.of(Runnable.class, Math.class, Objects.class, System.class, BitSet.class)) {
            try {
                Class.forName(type.getName(), true, getClass().getClassLoader());
            } catch (ClassNotFoundException e) {
                throw new LinkageError(type.getName(), e);
            }
        }
    }

    /** Stores a task beside the {@code size} that are there, or returns false if there is no room. */
    protected abstract boolean store(Runnable task, int size);

    /** Takes the task that should run next. There is at least one. */
    protected abstract Runnable take();

    /** Returns the tasks in the order of {@link #take} or of arrival. Only {@link #discard} removes through it. */
    protected abstract Iterator<Runnable> tasks();

    /** Takes out the tasks at these positions of {@link #tasks}. Override it if the iterator removes slowly. */
    protected void discard(BitSet positions) {
        Iterator<Runnable> tasks = tasks();
        for (int position = 0; position < positions.length(); position++) {
            tasks.next();
            if (positions.get(position)) {
                tasks.remove();
            }
        }
    }

    /** Does the work of {@link #evict}. By default the victim is the first evictable one of {@link #tasks}. */
    protected @Nullable Runnable takeVictim(Runnable newcomer, Predicate<Runnable> evictable) {
        List<Runnable> victims = takeMatching(evictable, 1);
        return victims.isEmpty() ? null : victims.get(0);
    }

    @Override
    public final boolean offer(Runnable task) {
        lock.lock();
        try {
            int before = size;
            if (before == Integer.MAX_VALUE || !store(task, before)) {
                return false;
            }
            SIZE.lazySet(this, before + 1);
            return true;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final @Nullable Runnable poll() {
        if (isSurelyEmpty()) {
            return null;
        }
        lock.lock();
        try {
            int before = size;
            if (before == 0) {
                return null;
            }
            Runnable task = take();
            SIZE.lazySet(this, before - 1);
            return task;
        } finally {
            lock.unlock();
        }
    }

    /** A call in progress on a queue that holds tasks can count as coming after this one, so only "none" may wait. */
    @Override
    public final int size() {
        int seen = size;
        if (seen > 0 || isSurelyEmpty()) {
            return seen;
        }
        lock.lock();
        try {
            return size;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final boolean isEmpty() {
        return size() == 0;
    }

    /**
     * Unlocking is no fence, so a size of zero counts only once the lock is seen free. Until then an offer may have
     * returned already, and its caller decided that no worker needs waking.
     */
    private boolean isSurelyEmpty() {
        return !lock.isLocked() && size == 0;
    }

    @Override
    public final List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        lock.lock();
        try {
            List<Runnable> removed = takeMatching(filter, limit);
            SIZE.lazySet(this, size - removed.size());
            return removed;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final @Nullable Runnable evict(Runnable newcomer, Predicate<Runnable> evictable) {
        lock.lock();
        try {
            Runnable victim = size == 0 ? null : takeVictim(newcomer, evictable);
            if (victim != null) {
                SIZE.lazySet(this, size - 1);
            }
            return victim;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public List<Runnable> snapshot(int limit) {
        List<Runnable> first = new ArrayList<>();
        lock.lock();
        try {
            for (Iterator<Runnable> tasks = tasks(); first.size() < limit && tasks.hasNext(); ) {
                first.add(tasks.next());
            }
            return first;
        } finally {
            lock.unlock();
        }
    }

    /** Chooses first and takes out afterwards, so that a filter that throws leaves everything in place. */
    private List<Runnable> takeMatching(Predicate<Runnable> filter, int limit) {
        List<Runnable> chosen = new ArrayList<>();
        BitSet positions = new BitSet();
        Iterator<Runnable> tasks = tasks();
        for (int position = 0; chosen.size() < limit && tasks.hasNext(); position++) {
            Runnable task = tasks.next();
            if (filter.test(task)) {
                chosen.add(task);
                positions.set(position);
            }
        }
        if (!chosen.isEmpty()) {
            discard(positions);
        }
        return chosen;
    }
}
