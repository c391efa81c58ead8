package dev.bobbin.spi;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Adapts a queue that is known to be first-in-first-out and never to look at a task, so envelopes go in as they are. That
 * queue alone says what is stored, so a task that a stranger puts there leaves like any other.
 *
 * <p>The lock keeps the pool's threads from meeting at the queue's own locks, where a waiter needs memory.
 */
final class FifoAdapter implements TaskQueue {
    private static final int CHEAP_TO_COUNT = 32;

    private final ShortLock lock = new ShortLock();
    private final BlockingQueue<Runnable> queue;
    private final int capacity;

    /** Whether the bound is lower than the queue's own. */
    private final boolean bounds;

    private final boolean countsByWalking;
    private final boolean countsWithoutLock;

    /** The size when it was last counted, with this adapter's changes since. */
    @GuardedBy("lock")
    private int tally;

    /** Returns the interface, so that checking a caller's bytecode does not load this class. */
    static TaskQueue of(BlockingQueue<Runnable> queue, int capacity) {
        return new FifoAdapter(queue, capacity);
    }

    private FifoAdapter(BlockingQueue<Runnable> queue, int capacity) {
        this.queue = queue;
        this.capacity = capacity;
        bounds = capacity < queue.remainingCapacity();
        countsByWalking = queue instanceof LinkedTransferQueue;
        countsWithoutLock = queue instanceof LinkedBlockingQueue;
        if (countsByWalking) {
            // It links its VarHandles as it first uses them, which a poll on a full heap could not.
            BlockingQueue<Object> sample = new LinkedTransferQueue<>(List.of(this, this, this));
            while (sample.size() > 0) {
                sample.poll();
            }
        }
    }

    @Override
    public boolean offer(Runnable task) {
        lock.lock();
        try {
            if ((bounds && count() >= capacity) || !queue.offer(task)) {
                return false;
            }
            tally++;
            return true;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public @Nullable Runnable poll() {
        lock.lock();
        try {
            Runnable task = queue.poll();
            tally = task == null || tally == 0 ? 0 : tally - 1;
            return task;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public int size() {
        if (countsWithoutLock) {
            return queue.size();
        }
        lock.lock();
        try {
            return count();
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private int count() {
        if (!countsByWalking || tally < CHEAP_TO_COUNT || queue.isEmpty()) {
            tally = queue.size();
        }
        return tally;
    }

    @Override
    public List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        lock.lock();
        try {
            List<Runnable> chosen = first(filter, limit);
            IdentityMatcher matcher = new IdentityMatcher(chosen);
            // An array-backed queue shifts its contents at each removal, so several tasks are taken out in one pass.
            if (chosen.size() > 1) {
                queue.removeIf(matcher);
            } else if (!chosen.isEmpty()) {
                matcher.removeOneFrom(queue);
            }
            // Any others were taken by a stranger meanwhile.
            while (chosen.size() > matcher.matched()) {
                chosen.remove(chosen.size() - 1);
            }
            tally = Math.max(0, tally - chosen.size());
            return chosen;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public List<Runnable> snapshot(int limit) {
        lock.lock();
        try {
            return first(any -> true, limit);
        } finally {
            lock.unlock();
        }
    }

    private List<Runnable> first(Predicate<Runnable> filter, int limit) {
        List<Runnable> found = new ArrayList<>();
        for (Iterator<Runnable> tasks = queue.iterator(); found.size() < limit && tasks.hasNext(); ) {
            Runnable task = tasks.next();
            if (filter.test(task)) {
                found.add(task);
            }
        }
        return found;
    }

    @Override
    public int capacity() {
        return capacity;
    }
}
