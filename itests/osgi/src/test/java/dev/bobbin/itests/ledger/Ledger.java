package dev.bobbin.itests.ledger;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** The soak's own account of every task. The producer bundles share it as a service; it knows nothing of Bobbin. */
public final class Ledger {
    /** What the propagator carries: the number of the task being submitted. */
    public static final ThreadLocal<Long> CONTEXT = new ThreadLocal<>();

    private final Book book = new Book();
    private final Map<String, LongAdder> faults = new ConcurrentHashMap<>();
    private final LongAdder callerRuns = new LongAdder();
    private final Queue<Entry> orphans = new ConcurrentLinkedQueue<>();
    private final Queue<Future<?>> periodicTimers = new ConcurrentLinkedQueue<>();

    /** A pool, as far as its tasks can tell. */
    public static final class Limit {
        private final int max;
        private final AtomicInteger running = new AtomicInteger();
        private final AtomicInteger peak = new AtomicInteger();

        Limit(int max) {
            this.max = max;
        }

        /** Returns the most tasks that ran at once. */
        public int peak() {
            return peak.get();
        }
    }

    /** Tasks that must run one at a time, in the order in which one thread submits them. */
    public static final class Sequence {
        private long issued;
        private volatile long finished;
    }

    /** A pool with {@code max=4} that is never full. */
    public final Limit wide = new Limit(4);

    /** A pool with one thread that is never full. */
    public final Limit single = new Limit(1);

    /** A pool that is often full. Its callers may run its tasks, and it may refuse or cancel them. */
    public final Limit tight = new Limit(Integer.MAX_VALUE);

    /** A pool with one thread and one place, under {@code block} or {@code caller-runs}. It may refuse nobody. */
    public final Limit full = new Limit(Integer.MAX_VALUE);

    /** One task. */
    public final class Entry implements Runnable {
        private final long number = book.open();
        private final ClassLoader submitters = Thread.currentThread().getContextClassLoader();
        private final Limit pool;
        private final Sequence sequence;
        private final long turn;
        private final boolean mayBeDropped;
        private Future<?> future;

        private Entry(Limit pool, Sequence sequence, boolean mayBeDropped) {
            this.pool = pool;
            this.sequence = sequence;
            this.turn = sequence == null ? 0 : sequence.issued++;
            this.mayBeDropped = mayBeDropped;
            CONTEXT.set(number);
        }

        @Override
        public void run() {
            int running = pool.running.incrementAndGet();
            if (running > pool.peak.get()) {
                pool.peak.accumulateAndGet(running, Math::max);
            }
            check(running <= pool.max, "above max");
            check(
                    sequence == null || sequence.finished == turn,
                    pool == single ? "out of order on one thread" : "out of its key's order");
            check(Long.valueOf(number).equals(CONTEXT.get()), "wrong context");
            check(Thread.currentThread().getContextClassLoader() == submitters, "wrong context class loader");
            boolean onWorker = pool == full && Thread.currentThread().getName().startsWith("soak-");
            if (pool == full && !onWorker) {
                callerRuns.increment();
            }
            if (number % 512 == 0 || onWorker) {
                // Lets tasks overlap and queues fill on a machine with few cores, and keeps the full pool full.
                LockSupport.parkNanos(50_000);
            }
            if (sequence != null) {
                sequence.finished = turn + 1;
            }
            pool.running.decrementAndGet();
            check(book.mark(number, Book.RAN), "run twice");
        }

        /** Notes that the pool took the task; {@code future} is null for {@code execute}. */
        public void accepted(Future<?> future) {
            this.future = future;
            book.mark(number, Book.ACCEPTED);
            check(Long.valueOf(number).equals(CONTEXT.get()), "caller's context damaged");
        }

        /** Notes that the submitter got an exception. */
        public void refused(RuntimeException refusal, boolean allowed) {
            book.mark(number, Book.REFUSED);
            check(allowed, allowed ? "" : "caller failed: " + refusal.toString().replaceAll("\\d+", "N"));
        }

        /** Returns whether the task's fate is known, and books a drop. */
        public boolean isSettled() {
            if (future == null) {
                return (book.marks(number) & (Book.RAN | Book.REFUSED)) != 0;
            }
            if (future.isCancelled()) {
                check(mayBeDropped, "dropped without a reason");
                book.mark(number, Book.DROPPED);
                return true;
            }
            return future.isDone() && !future.isCancelled();
        }
    }

    /** Opens an entry for a task that the calling thread is about to submit. {@code sequence} may be null. */
    public Entry open(Limit pool, Sequence sequence, boolean mayBeDropped) {
        return new Entry(pool, sequence, mayBeDropped);
    }

    /** Takes over what a producer leaves behind as its bundle stops. */
    public void inherit(List<Entry> unsettled, Future<?> periodicTimer) {
        orphans.removeIf(Entry::isSettled);
        periodicTimers.removeIf(Future::isCancelled);
        orphans.addAll(unsettled);
        periodicTimers.add(periodicTimer);
    }

    /** Counts a fault unless the condition holds. */
    public void check(boolean condition, String fault) {
        if (!condition) {
            faults.computeIfAbsent(fault, unused -> new LongAdder()).increment();
        }
    }

    /** Returns how many of the full pool's tasks were run by their callers. */
    public long ranOnCallersOfFullPool() {
        return callerRuns.sum();
    }

    /** Returns how many tasks have been opened. */
    public long size() {
        return book.size();
    }

    /** Returns how many tasks and timers of stopped producers have neither finished nor been cancelled. */
    public int hanging() {
        orphans.removeIf(Entry::isSettled);
        periodicTimers.removeIf(Future::isCancelled);
        return orphans.size() + periodicTimers.size();
    }

    /** Returns the faults so far, by kind. */
    public Map<String, Long> faults() {
        Map<String, Long> counts = new TreeMap<>();
        faults.forEach((fault, count) -> counts.put(fault, count.sum()));
        return counts;
    }

    /** How the tasks ended. */
    public record Totals(long ran, long dropped, long refused) {}

    /** Goes through every task once all is still, and counts a fault for each that is not accounted for. */
    public Totals audit() {
        long ran = 0;
        long dropped = 0;
        long refused = 0;
        for (long number = 0; number < book.size(); number++) {
            switch (book.marks(number)) {
                // A timer can be cancelled while it runs.
                case Book.ACCEPTED | Book.RAN, Book.ACCEPTED | Book.RAN | Book.DROPPED -> ran++;
                case Book.ACCEPTED | Book.DROPPED -> dropped++;
                case Book.REFUSED -> refused++;
                case Book.REFUSED | Book.RAN -> check(false, "refused, yet run");
                default -> check(false, "lost");
            }
        }
        return new Totals(ran, dropped, refused);
    }
}
