package dev.bobbin.executor.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolActivity.Failure;
import dev.bobbin.executor.sync.Log;
import dev.bobbin.executor.task.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** The pool's counters. Those that move with every task live in each worker's {@link Meter}, and are summed on read. */
@SuppressWarnings("EnumOrdinal") // An array of counters is the cheapest map.
public final class Statistics {
    private static final int FAILURES_KEPT = 8;
    private static final int LONGEST_CAUSE = 500;

    /** At least as many as there are; asking the enum would load it. */
    private static final int OUTCOMES = 8;

    public final WaitSampler sampler = new WaitSampler();
    public final Histogram waitTimes = new Histogram();
    public final Histogram runTimes = new Histogram();
    public final Histogram timerLateness = new Histogram();
    public final AtomicLong evicted = new AtomicLong();
    public final AtomicLong expired = new AtomicLong();
    public final AtomicLong overrun = new AtomicLong();
    public final AtomicLong failed = new AtomicLong();

    volatile boolean timesEveryTask;

    private final AtomicLongArray rejections = new AtomicLongArray(OUTCOMES);
    private final AtomicInteger largestPool = new AtomicInteger();
    private final AtomicInteger largestActive = new AtomicInteger();
    private final AtomicInteger largestQueue = new AtomicInteger();

    /** The latest failures, in a ring. */
    @GuardedBy("this")
    private final @Nullable Object[] failures = new Object[FAILURES_KEPT];

    @GuardedBy("this")
    private int newestFailure;

    public void timeEveryTask(boolean all) {
        timesEveryTask = all;
    }

    public void countRejection(Outcome outcome) {
        rejections.incrementAndGet(outcome.ordinal());
    }

    public Map<Outcome, Long> rejections() {
        Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);
        for (Outcome outcome : Outcome.values()) {
            counts.put(outcome, rejections.get(outcome.ordinal()));
        }
        return counts;
    }

    public int largestPoolSize() {
        return largestPool.get();
    }

    public void notePoolSize(int workers) {
        raise(largestPool, workers);
    }

    public int largestActive() {
        return largestActive.get();
    }

    public int largestQueue() {
        return largestQueue.get();
    }

    public void noteActive(int workers) {
        raise(largestActive, workers);
    }

    public void noteQueueSize(int size) {
        raise(largestQueue, size);
    }

    private static void raise(AtomicInteger peak, int value) {
        for (int seen = peak.get(); value > seen && !peak.compareAndSet(seen, value); seen = peak.get()) {
            Thread.onSpinWait();
        }
    }

    /** Counts a run that threw, and keeps its description if there is memory for that. Throws nothing. */
    public void recordFailure(Object body, @Nullable Terms terms, Throwable failure) {
        try {
            failed.incrementAndGet();
            if (terms != null && terms.account != null) {
                terms.account.taskFailed();
            }
            String cause = Log.describe(failure);
            keep(new Failure(
                    Instant.now(),
                    body.getClass().getName(),
                    terms == null ? "" : terms.owner,
                    cause.length() > LONGEST_CAUSE ? cause.substring(0, LONGEST_CAUSE) + "..." : cause));
        } catch (Throwable noMemory) {
            // The failure itself still reaches its future or the handler.
        }
    }

    private synchronized void keep(Object failure) {
        newestFailure = (newestFailure + FAILURES_KEPT - 1) % FAILURES_KEPT;
        failures[newestFailure] = failure;
    }

    /** Returns the latest failures, newest first. */
    public synchronized List<Failure> failures() {
        List<Failure> latest = new ArrayList<>();
        for (int i = 0; i < FAILURES_KEPT; i++) {
            if (failures[(newestFailure + i) % FAILURES_KEPT] instanceof Failure failure) {
                latest.add(failure);
            }
        }
        return List.copyOf(latest);
    }
}
