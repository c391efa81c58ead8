package dev.bobbin.executor.core;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.PartKind;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.spi.Backoff;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that wait for a worker: the pool's queue and, ahead of it, the {@link Overflow} and the {@link LateTimers}.
 *
 * <p>While only the queue holds tasks, submitters and workers use it directly. Otherwise workers take under the pool's
 * lock. Tasks are moved only under that lock and between {@link #freeze} and {@link #unfreeze}, which sends the submitters
 * there too. One that was already past the check may still reach the old queue, and then calls {@link #collectLateOffers}.
 *
 * <p>A queue that throws at anything but an offer is replaced by a plain one. A full heap is no such fault.
 */
public final class Backlog implements TaskStore {
    /** A worker that stays in a poll for longer is held up in a plug-in's code, and not just by a pause. */
    private static final long POLL_PATIENCE = 3 * Clock.SECOND;

    /** Above this size, searching the queue for each awaited task would make the cost quadratic. */
    private static final int LONG_SEARCH = 1024;

    private static final int PADDED_INDEX = 32;

    private final PoolState state;
    private final Listeners listeners;

    @GuardedBy("state.lock")
    private TaskQueue queue;

    @GuardedBy("state.lock")
    private Overflow overflow = new Overflow();

    @GuardedBy("state.lock")
    private @Nullable LateTimers lateTimers;

    /** The queue, or null while workers must take under the lock. */
    private volatile @Nullable TaskQueue pollQueue;

    /** How many tasks wait outside the queue. */
    private volatile int outside;

    /** Set while a pool's only worker polls. It is padded, being written for every task. */
    private final AtomicIntegerArray polling = new AtomicIntegerArray(2 * PADDED_INDEX);

    public Backlog(PoolState state, Listeners listeners) {
        this.state = state;
        this.listeners = listeners;
        queue = state.settings().queue;
        pollQueue = queue;
    }

    /** Returns the queue, after any move that is under way. */
    TaskQueue awaitOfferQueue() {
        TaskQueue current = state.offerQueue();
        if (current != null) {
            return current;
        }
        state.lock.lock();
        try {
            return queue;
        } finally {
            state.lock.unlock();
        }
    }

    /** Takes the head if that needs no lock. Returns null if it does, or if there is none. Throws nothing. */
    @Nullable
    Runnable pollFast() {
        // One worker must start tasks in order, so freeze waits for this poll: it sees the flag, or this sees no queue.
        boolean alone = state.workerCount() == 1;
        if (alone) {
            polling.set(PADDED_INDEX, 1);
        }
        TaskQueue source = pollQueue;
        Runnable task = null;
        Throwable failure = null;
        try {
            task = source == null ? null : source.poll();
        } catch (Throwable fault) {
            failure = fault;
        }
        if (alone) {
            polling.lazySet(PADDED_INDEX, 0);
        }
        if (failure != null) {
            recoverFrom(source, failure);
        }
        return task;
    }

    /** Takes the head. May return null though there is one, so whoever is about to sleep asks {@link #isEmpty}. */
    @Nullable
    Runnable take() {
        Runnable task = pollFast();
        return task != null || pollQueue != null ? task : takeUnderLock();
    }

    /** Takes the head on behalf of a worker that has been claimed. */
    public @Nullable Runnable takeForAnother() {
        return isEmpty() ? null : takeUnderLock();
    }

    private @Nullable Runnable takeUnderLock() {
        state.lock.lock();
        try {
            try {
                return takeNext();
            } catch (Throwable fault) {
                replaceBroken(queue, fault);
                return takeNext();
            }
        } finally {
            unfreeze();
            state.lock.unlock();
        }
    }

    @GuardedBy("state.lock")
    private @Nullable Runnable takeNext() {
        LateTimers late = lateTimers;
        if (late != null && late.size() > 0) {
            Runnable timer = late.pollIfAheadOf(peekHead());
            if (timer != null) {
                return timer;
            }
        }
        return overflow.isEmpty() ? queue.poll() : overflow.poll();
    }

    /** A queue shows its head only by giving it up, so that goes into the overflow. Null too if there is no memory for it. */
    @GuardedBy("state.lock")
    private @Nullable Runnable peekHead() {
        if (overflow.isEmpty()) {
            try {
                overflow.reserve(1);
            } catch (OutOfMemoryError full) {
                return null;
            }
            Runnable head = queue.poll();
            if (head != null) {
                overflow.add(head);
            }
        }
        return overflow.peek();
    }

    /** May answer false for an empty backlog, while tasks are being moved or the queue fails. Throws nothing. */
    public boolean isEmpty() {
        TaskQueue source = pollQueue;
        try {
            return source != null && source.isEmpty() && pollQueue == source;
        } catch (Throwable fault) {
            recoverFrom(source, fault);
            return false;
        }
    }

    private void recoverFrom(@Nullable TaskQueue source, Throwable fault) {
        try {
            replaceBroken(source, fault);
        } catch (Throwable noMemory) {
            // The caller will try again, and must not spin meanwhile.
            Backoff.awaitPeer(Integer.MAX_VALUE);
        }
    }

    /** Returns by how many tasks the backlog is over its capacity because the queue had no room for them. */
    int excess() {
        return outside == 0 ? 0 : Math.max(0, size() - state.settings().capacity);
    }

    int outsideCount() {
        return outside;
    }

    @Override
    public int size() {
        while (true) {
            TaskQueue source = awaitOfferQueue();
            try {
                long size = (long) source.size() + outside;
                if (state.offerQueue() == source) {
                    return (int) Math.min(size, Integer.MAX_VALUE);
                }
            } catch (Throwable fault) {
                replaceBroken(source, fault);
            }
        }
    }

    @Override
    public void copyTo(List<Runnable> tasks, int limit) {
        TaskQueue source = pollQueue;
        if (source == null) {
            source = copyOutsideTo(tasks, limit);
        }
        try {
            tasks.addAll(source.snapshot(limit - tasks.size()));
        } catch (Throwable fault) {
            replaceBroken(source, fault);
            tasks.addAll(awaitOfferQueue().snapshot(limit - tasks.size()));
        }
    }

    private TaskQueue copyOutsideTo(List<Runnable> tasks, int limit) {
        state.lock.lock();
        try {
            overflow.reserve(0);
            for (int i = 0; i < overflow.size() && tasks.size() < limit; i++) {
                tasks.add(overflow.get(i));
            }
            if (lateTimers != null) {
                lateTimers.snapshot().stream().limit(limit - tasks.size()).forEach(tasks::add);
            }
            return queue;
        } finally {
            state.lock.unlock();
        }
    }

    @Override
    public void moveTo(List<Runnable> tasks, Predicate<Runnable> filter, int limit) {
        state.lock.lock();
        try {
            if (lateTimers != null) {
                lateTimers.moveTo(tasks, filter, limit);
            }
            overflow.moveTo(tasks, filter, limit);
            try {
                moveFromQueue(tasks, filter, limit);
            } catch (Throwable fault) {
                replaceBroken(queue, fault);
                overflow.moveTo(tasks, filter, limit);
                moveFromQueue(tasks, filter, limit);
            }
        } finally {
            unfreeze();
            state.lock.unlock();
        }
    }

    @GuardedBy("state.lock")
    private void moveFromQueue(List<Runnable> tasks, Predicate<Runnable> filter, int limit) {
        int before = tasks.size();
        try {
            if (before < limit) {
                queue.remove(task -> filter.test(task) && tasks.add(task), limit - before);
            }
        } catch (Throwable fault) {
            // A queue that throws has kept its tasks.
            while (tasks.size() > before) {
                tasks.remove(tasks.size() - 1);
            }
            throw fault;
        }
    }

    /** Takes out one task, and returns whether it was here. */
    public boolean remove(Runnable task) {
        List<Runnable> found = new ArrayList<>(1);
        moveTo(found, other -> other == task, 1);
        return !found.isEmpty();
    }

    /** Acts as {@link #remove} for a task that is probably near either end, and is likely to be followed by others. */
    boolean removeAwaited(Runnable task) {
        if (state.settings().ranksTasks() || size() <= LONG_SEARCH) {
            return remove(task);
        }
        state.lock.lock();
        try {
            freeze();
            QueueSwap.drain(queue, overflow, state);
            return overflow.remove(task) || remove(task);
        } finally {
            unfreeze();
            state.lock.unlock();
        }
    }

    /** Takes out the task that the queue names as the one to make room for a newcomer. */
    @Nullable
    Runnable evict(Runnable newcomer, Predicate<Runnable> evictable) {
        state.lock.lock();
        try {
            Runnable oldest = overflow.peek();
            boolean withinCapacity = oldest != null && size() <= state.settings().capacity;
            return withinCapacity && evictable.test(oldest) ? overflow.poll() : queue.evict(newcomer, evictable);
        } finally {
            unfreeze();
            state.lock.unlock();
        }
    }

    /** Adds accepted tasks, linked through {@link Envelope#next}, with or without room. Throws nothing. */
    public void addAll(@Nullable Envelope tasks) {
        for (Envelope task = tasks, next; task != null; task = next) {
            next = task.next;
            task.next = null;
            if (task.keepsItsPlace()) {
                addLate(task);
            } else {
                add(task);
            }
        }
    }

    /** Adds an accepted task, with or without room. Throws nothing. */
    public void add(Envelope task) {
        TaskQueue target = state.offerQueue();
        boolean stored = false;
        try {
            stored = target != null && target.offer(task);
        } catch (Throwable fault) {
            // It goes into the overflow.
        }
        if (target != null && stored) {
            collectLateOffers(target);
        } else {
            addWithoutRoom(task);
        }
    }

    private void addWithoutRoom(Envelope task) {
        state.lock.lock();
        try {
            freeze();
            QueueSwap.push(task, queue, overflow);
        } catch (Throwable fault) {
            overflow.spill(task);
        } finally {
            unfreeze();
            state.lock.unlock();
        }
    }

    /** Adds a fixed-rate timer whose due time is past, in its place among the waiting tasks. Throws nothing. */
    private void addLate(Envelope timer) {
        state.lock.lock();
        try {
            if (lateTimers == null) {
                lateTimers = new LateTimers();
            }
            lateTimers.add(timer);
        } catch (Throwable noMemory) {
            add(timer);
        } finally {
            unfreeze();
            state.lock.unlock();
        }
    }

    /** Fetches what was offered to a queue after the pool had left it. Throws nothing, but may wait for memory. */
    void collectLateOffers(TaskQueue offeredTo) {
        for (int attempts = 0; state.offerQueue() != offeredTo && !tryCollect(offeredTo); attempts++) {
            Backoff.awaitPeer(attempts);
        }
    }

    private boolean tryCollect(TaskQueue offeredTo) {
        state.lock.lock();
        try {
            if (queue != offeredTo && !offeredTo.isEmpty()) {
                freeze();
                QueueSwap.append(offeredTo, queue, overflow, state);
            }
            return true;
        } catch (OutOfMemoryError full) {
            return false;
        } finally {
            unfreeze();
            state.lock.unlock();
        }
    }

    /**
     * Puts settings with a new queue in force, as one step to submitters. If that queue cannot take the backlog, this
     * throws what it threw, and the settings and the backlog are as they were.
     */
    public void swap(Settings next) {
        state.lock.lock();
        try {
            freeze();
            QueueSwap.drain(queue, overflow, state);
            overflow = QueueSwap.copy(overflow, next.queue);
            queue = next.queue;
            state.setSettings(next);
        } catch (Throwable fault) {
            QueueSwap.discardContents(next.queue);
            if (state.settings().ranksTasks()) {
                // In the overflow they would keep their order, but no later task could overtake them.
                QueueSwap.restore(overflow, queue);
            }
            throw fault;
        } finally {
            unfreeze();
            state.lock.unlock();
        }
    }

    /** Has a plain queue stand in for one that threw, unless it only met a full heap, or a caller whose stack was full. */
    private void replaceBroken(@Nullable TaskQueue broken, Throwable fault) {
        if (fault instanceof OutOfMemoryError || (fault instanceof StackOverflowError && !isOwnOverflow(fault))) {
            throw (Error) fault;
        }
        Settings settings = state.settings();
        state.lock.lock();
        try {
            if (queue != broken) {
                return;
            }
            TaskQueue standIn = TaskQueues.fifo(settings.capacity);
            freeze();
            QueueSwap.drain(queue, overflow, state);
            queue = standIn;
            state.lock.afterUnlock(() -> state.warn(
                    listeners.partFailed(PartKind.QUEUE, settings, fault) + "; a plain queue stands in", fault));
        } finally {
            unfreeze();
            state.lock.unlock();
        }
    }

    /** A trace holds the innermost frames only, so after a recursion inside the queue this class is not in it. */
    private static boolean isOwnOverflow(Throwable overflow) {
        return Arrays.stream(overflow.getStackTrace())
                .noneMatch(frame -> frame.getClassName().equals(Backlog.class.getName()));
    }

    /** Sends submitters and workers to the lock, until the next {@link #unfreeze}. */
    @GuardedBy("state.lock")
    private void freeze() {
        pollQueue = null;
        state.setOfferQueue(null, true);
        // A poll that overlapped the move could take a later task while an earlier one is in transit.
        long giveUpAt = 0;
        for (int waits = 0; polling.get(PADDED_INDEX) != 0; waits++) {
            long now = Clock.now();
            if (waits == 0) {
                giveUpAt = now + POLL_PATIENCE;
            } else if (now > giveUpAt) {
                return;
            }
            Backoff.awaitPeer(waits);
        }
    }

    /** Ends every change that is made under the lock. */
    @SuppressWarnings("GuardedBy") // Called in finally, just before unlock, where the checker no longer sees the lock.
    private void unfreeze() {
        int count = overflow.size() + (lateTimers == null ? 0 : lateTimers.size());
        if (count == 0) {
            overflow.trim();
        }
        if (outside != count || state.offerQueue() != queue) {
            outside = count;
            pollQueue = count == 0 ? queue : null;
            state.setOfferQueue(queue, count > 0);
        }
    }
}
