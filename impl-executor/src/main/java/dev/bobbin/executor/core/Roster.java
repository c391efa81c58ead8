package dev.bobbin.executor.core;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The pool's workers. It can be walked without a lock or any memory: from {@link #first}, by each slot's {@code next}. */
public final class Roster {
    private volatile @Nullable RunningTaskSlot first;
    private volatile int size;

    /** How many workers wait without a time-out for the pool's own futures. */
    final AtomicInteger waitingForFutures = new AtomicInteger();

    @GuardedBy("this")
    private long completedByFormerWorkers;

    /** The tasks that workers have finished, and those that they have now. */
    public record Totals(long completed, int active) {}

    public @Nullable RunningTaskSlot first() {
        return first;
    }

    public int size() {
        return size;
    }

    synchronized void add(RunningTaskSlot worker) {
        RunningTaskSlot second = first;
        worker.next = second;
        if (second != null) {
            second.previous = worker;
        }
        worker.listed = true;
        first = worker;
        size = size + 1;
    }

    /** Takes over the worker's count in the same step, so that no reader sees it twice or not at all. */
    synchronized void remove(RunningTaskSlot worker) {
        if (!worker.listed) {
            return;
        }
        completedByFormerWorkers += worker.parker.meter.completed();
        // Its own link stays, for those who are walking past it.
        RunningTaskSlot after = worker.next;
        if (after != null) {
            after.previous = worker.previous;
        }
        if (worker.previous == null) {
            first = after;
        } else {
            worker.previous.next = after;
        }
        worker.previous = null;
        worker.listed = false;
        size = size - 1;
    }

    public synchronized Totals totals() {
        long completed = completedByFormerWorkers;
        int active = 0;
        for (RunningTaskSlot worker = first; worker != null; worker = worker.next) {
            completed += worker.parker.meter.completed();
            active += worker.task() != null || worker.parker.hasTask() ? 1 : 0;
        }
        return new Totals(completed, active);
    }

    /** Has every worker see whether it is still wanted, before its next task. */
    public void recallAll() {
        for (RunningTaskSlot worker = first; worker != null; worker = worker.next) {
            worker.parker.recall();
        }
    }

    /** Counts the workers that have no task and will look for one, up to a limit. */
    int countAvailable(int limit) {
        int found = 0;
        for (RunningTaskSlot worker = first; worker != null && found < limit; worker = worker.next) {
            found += worker.parker.isOpen() || worker.parker.starting ? 1 : 0;
        }
        return found;
    }

    /** Has the workers that wait for futures look again for tasks to run themselves, if there are {@code atLeast} of them. */
    public void wakeFutureWaiters(int atLeast) {
        int waiting = waitingForFutures.get();
        for (RunningTaskSlot worker = waiting > 0 && waiting >= atLeast ? first : null;
                worker != null;
                worker = worker.next) {
            if (worker.awaited != null) {
                worker.mustLookAgain = true;
                LockSupport.unpark(worker.parker.thread);
            }
        }
    }
}
