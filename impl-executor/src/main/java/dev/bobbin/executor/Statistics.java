package dev.bobbin.executor;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolActivity.Failure;
import dev.bobbin.api.PoolStats;
import dev.bobbin.spi.Tasks;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** The pool's counters. Those that move with every task live in each worker's {@link Meter}, and are summed on read. */
final class Statistics {
    private static final int FAILURES_KEPT = 8;
    private static final int LONGEST_CAUSE = 500;

    final WaitSampler sampler;
    final Histogram waitTimes = new Histogram();
    final Histogram runTimes = new Histogram();
    final LongAdder evicted = new LongAdder();
    final LongAdder expired = new LongAdder();
    final LongAdder overrun = new LongAdder();

    private final Engine engine;
    private final Map<Outcome, LongAdder> rejections = new EnumMap<>(Outcome.class);
    private final AtomicInteger largestActive = new AtomicInteger();
    private final AtomicInteger largestQueue = new AtomicInteger();

    // Guarded by this.
    private final Deque<Failure> failures = new ArrayDeque<>(0);
    private long failed;
    private long completedByFormerWorkers;

    Statistics(Engine engine) {
        this.engine = engine;
        sampler = new WaitSampler(engine);
        for (Outcome outcome : Outcome.values()) {
            rejections.put(outcome, new LongAdder());
        }
    }

    /** Called by a worker that has stopped being idle, which is the only way for more to be at work. */
    void noteActive() {
        int workers = engine.workers.count();
        if (workers > largestActive.get()) {
            raise(largestActive, workers - engine.idle.count());
        }
    }

    int noteQueueSize() {
        int size = (int) Math.min(Integer.MAX_VALUE, engine.backlog.size() + engine.keys.waiting());
        raise(largestQueue, size);
        return size;
    }

    void noteFullQueue() {
        if (largestQueue.get() < engine.backlog.capacity()) {
            noteQueueSize();
        }
    }

    private static void raise(AtomicInteger peak, int value) {
        if (value > peak.get()) {
            peak.accumulateAndGet(value, Math::max);
        }
    }

    void rejected(Outcome outcome) {
        Objects.requireNonNull(rejections.get(outcome)).increment();
    }

    void failed(String name, Runnable task, Throwable failure) {
        LeasedPool lease = Envelope.leaseOf(task);
        if (lease != null) {
            lease.failed.increment();
        }
        Failure entry = new Failure(Instant.now(), name, Tasks.owner(task), describe(failure));
        synchronized (this) {
            failed++;
            failures.addFirst(entry);
            if (failures.size() > FAILURES_KEPT) {
                failures.removeLast();
            }
        }
    }

    private static String describe(Throwable failure) {
        try {
            String text = failure.toString();
            return text.length() > LONGEST_CAUSE ? text.substring(0, LONGEST_CAUSE) + "..." : text;
        } catch (Throwable unprintable) {
            return failure.getClass().getName();
        }
    }

    synchronized List<Failure> failures() {
        return List.copyOf(failures);
    }

    /** Takes over a leaving worker's count, in one step with its removal, so that no reader sees it twice or not at all. */
    synchronized void absorb(Worker worker, Runnable removal) {
        completedByFormerWorkers += worker.meter.completed();
        removal.run();
    }

    private record Totals(long completed, int active, long failed) {}

    private synchronized Totals totals() {
        long completed = completedByFormerWorkers;
        int active = 0;
        for (Worker worker : engine.workers.all()) {
            completed += worker.meter.completed();
            active += worker.meter.current() != null || worker.seat.hasTask() ? 1 : 0;
        }
        return new Totals(completed, Math.min(active, engine.workers.count()), failed);
    }

    long completed() {
        return totals().completed;
    }

    PoolStats snapshot() {
        // Read against the flow of tasks, so that one on its way is missed for a moment and never counted twice.
        Totals totals = totals();
        int queued = noteQueueSize();
        int timers = engine.timers.count();
        int poolSize = Math.min(engine.workers.count(), engine.workers.all().size());
        raise(largestActive, totals.active);
        sampler.repay(Clock.now());
        Map<Outcome, Long> outcomes = new EnumMap<>(Outcome.class);
        rejections.forEach((outcome, count) -> outcomes.put(outcome, count.sum()));
        return new PoolStats(
                poolSize,
                totals.active,
                Math.max(poolSize, engine.workers.largest()),
                largestActive.get(),
                queued,
                engine.backlog.capacity(),
                largestQueue.get(),
                timers,
                totals.completed + totals.active + queued + timers,
                totals.completed,
                totals.failed,
                outcomes,
                evicted.sum(),
                expired.sum(),
                overrun.sum(),
                waitTimes.snapshot(),
                runTimes.snapshot());
    }
}
