package dev.bobbin.executor;

import dev.bobbin.api.PoolActivity.ConsumerCounts;
import dev.bobbin.api.RunState;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.task.Account;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;

/**
 * A lease's run state and its count of unfinished tasks. A submitter counts its task in and then reads the state;
 * shutdown writes the state and then reads the count. So a task is either refused or waited for.
 */
final class LeaseAccount implements Account {
    // Tasks are counted in and out on separate cache lines, since different threads do each.
    private static final int IN = 16;
    private static final int OUT = 32;
    private static final int REJECTED = IN + 1;
    private static final int FAILED = OUT + 1;

    final String holder;

    /** Set when the holder has gone away, so that a task which outlasts it does not bring its counts back. */
    volatile boolean evicted;

    private final PoolState pool;
    private final Consumer<LeaseAccount> onTermination;
    private final AtomicLongArray counts = new AtomicLongArray(48);
    private final CountDownLatch terminated = new CountDownLatch(1);

    /** Only advances, under the monitor. */
    private volatile RunState state = RunState.RUNNING;

    private volatile boolean repeats = true;

    LeaseAccount(String holder, PoolState pool, Consumer<LeaseAccount> onTermination) {
        this.holder = holder;
        this.pool = pool;
        this.onTermination = onTermination;
    }

    @Override
    public void taskBegan() {
        counts.incrementAndGet(IN);
    }

    @Override
    public void taskEnded() {
        counts.incrementAndGet(OUT);
        if (state != RunState.RUNNING) {
            advanceTo(RunState.SHUTDOWN);
        }
    }

    @Override
    public void taskRejected() {
        counts.incrementAndGet(REJECTED);
    }

    @Override
    public void taskFailed() {
        counts.incrementAndGet(FAILED);
    }

    @Override
    public void requireOpen() {
        if (state != RunState.RUNNING) {
            pool.requireRunning();
            throw pool.refusal("the lease of " + holder + " is shut down", null);
        }
    }

    @Override
    public boolean allowsRepeats() {
        return repeats;
    }

    void endRepeats() {
        repeats = false;
    }

    @Override
    public boolean isStopped() {
        return state == RunState.STOP;
    }

    RunState state() {
        return state;
    }

    /** Moves on to {@code target}, or as far towards it as the unfinished tasks allow. Throws nothing. */
    void advanceTo(RunState target) {
        if (target != RunState.RUNNING && advance(target == RunState.SHUTDOWN ? target : RunState.STOP)) {
            try {
                onTermination.accept(this);
            } catch (OutOfMemoryError full) {
                // Only the lease's counts are lost.
            }
            terminated.countDown();
        }
    }

    /** Returns whether this call terminated the lease. */
    private synchronized boolean advance(RunState target) {
        if (state.compareTo(target) < 0) {
            state = target;
        }
        boolean finished = state != RunState.TERMINATED && pending() == 0;
        if (finished) {
            state = RunState.TERMINATED;
        }
        return finished;
    }

    boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        Objects.requireNonNull(unit, "unit");
        return terminated.getCount() == 0 || terminated.await(timeout, unit);
    }

    long submitted() {
        return counts.get(IN);
    }

    /** Reads out before in, so it may answer too many but never too few. */
    private long pending() {
        long out = counts.get(OUT);
        return counts.get(IN) - out;
    }

    ConsumerCounts counts(int running) {
        return new ConsumerCounts(
                holder, submitted(), pending(), running, counts.get(REJECTED), counts.get(FAILED), false);
    }
}
