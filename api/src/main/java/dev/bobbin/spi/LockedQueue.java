package dev.bobbin.spi;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A base for queues that are written as single-threaded code. It counts the tasks and calls the protected methods one
 * thread at a time. They must be brief, must not call back into the pool, and must lose no task if they throw.
 *
 * <p>A call costs one compare-and-set. A thread that finds the queue busy stays away for some microseconds, so under
 * load the threads take turns at the speed of their own caches instead of passing the same lines to and fro.
 */
@ConsumerType
public abstract class LockedQueue implements TaskQueue {
    private static final VarHandle STATE;
    private static final int LOCKED = Integer.MIN_VALUE;
    private static final int ATTEMPTS_BEFORE_YIELD = 8;
    private static final int LONGEST_BACKOFF = 4;

    static {
        try {
            STATE = MethodHandles.lookup().findVarHandle(LockedQueue.class, "state", int.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("LockedQueue.state", e);
        }
    }

    private final Object waitingRoom = new Object();

    /**
     * The size, plus LOCKED during a call. Unlocking is no fence, so a reader that sees LOCKED must not trust the size:
     * the offer may have returned already, and its caller decided that no worker needs waking.
     */
    private volatile int state;

    /** For subclasses. */
    protected LockedQueue() {}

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
        int size = lock();
        try {
            if (size == Integer.MAX_VALUE || !store(task, size)) {
                return false;
            }
            size++;
            return true;
        } finally {
            unlock(size);
        }
    }

    @Override
    public final @Nullable Runnable poll() {
        if (state == 0) {
            return null;
        }
        int size = lock();
        try {
            if (size == 0) {
                return null;
            }
            Runnable task = take();
            size--;
            return task;
        } finally {
            unlock(size);
        }
    }

    @Override
    public final int size() {
        for (int attempt = 0; ; attempt++) {
            int seen = state;
            if (seen >= 0) {
                return seen;
            }
            Backoff.awaitPeer(attempt);
        }
    }

    /** A call in progress on a queue that held tasks can count as coming after this one, so only "none" must wait. */
    @Override
    public final boolean isEmpty() {
        return (state & ~LOCKED) == 0 && size() == 0;
    }

    @Override
    public final List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        int size = lock();
        try {
            List<Runnable> removed = takeMatching(filter, limit);
            size -= removed.size();
            return removed;
        } finally {
            unlock(size);
        }
    }

    @Override
    public final @Nullable Runnable evict(Runnable newcomer, Predicate<Runnable> evictable) {
        int size = lock();
        try {
            Runnable victim = size == 0 ? null : takeVictim(newcomer, evictable);
            size -= victim == null ? 0 : 1;
            return victim;
        } finally {
            unlock(size);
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

    private int lock() {
        int size = tryLock();
        return size >= 0 ? size : lockAfterCollision();
    }

    /** Returns the size, or a negative number if the queue is busy. */
    private int tryLock() {
        int seen = state;
        return seen >= 0 && STATE.compareAndSet(this, seen, seen | LOCKED) ? seen : LOCKED;
    }

    private int lockAfterCollision() {
        for (int attempt = 1; attempt <= ATTEMPTS_BEFORE_YIELD; attempt++) {
            for (int i = Math.min(attempt, LONGEST_BACKOFF); i > 0; i--) {
                Backoff.afterCollision();
            }
            int size = tryLock();
            if (size >= 0) {
                return size;
            }
        }
        // The holder has a long job or no processor. One waiter keeps watch and the others sleep; a monitor, unlike
        // parking, does not use up a wake-up that the engine has sent to this thread.
        synchronized (waitingRoom) {
            int size = tryLock();
            while (size < 0) {
                Thread.yield();
                size = tryLock();
            }
            return size;
        }
    }

    private void unlock(int size) {
        STATE.setRelease(this, size);
    }
}
