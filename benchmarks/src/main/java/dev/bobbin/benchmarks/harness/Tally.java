package dev.bobbin.benchmarks.harness;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The empty task: all that it does is count its runs. Each thread counts on a cache line of its own with plain stores,
 * as one shared atomic would cost more than a fast pool does.
 */
public final class Tally implements Runnable {
    /** The longs on either side of a count. */
    private static final int PADDING = 16;

    private final List<AtomicLongArray> counts = new CopyOnWriteArrayList<>();

    @SuppressWarnings("ThreadLocalUsage") // one count for each thread and tally
    private final ThreadLocal<AtomicLongArray> own = ThreadLocal.withInitial(this::newCount);

    private long expected;

    @Override
    public void run() {
        AtomicLongArray count = own.get();
        count.setOpaque(PADDING, count.getPlain(PADDING) + 1);
    }

    /** Returns the runs so far. */
    public long total() {
        long total = 0;
        for (AtomicLongArray count : counts) {
            total += count.getOpaque(PADDING);
        }
        return total;
    }

    /** Waits for exactly this many runs beyond those awaited before, and returns that number. */
    public long await(long runs) {
        expected += runs;
        Await.until(() -> total() >= expected, this::mismatch);
        if (total() != expected) {
            throw new IllegalStateException(mismatch());
        }
        return runs;
    }

    /** Like {@link #await}, but parks until one more task has come through the queue, so as not to poll meanwhile. */
    public long awaitBehind(Executor pool, long runs) {
        CountDownLatch last = new CountDownLatch(1);
        pool.execute(last::countDown);
        Await.open(last);
        return await(runs);
    }

    private String mismatch() {
        return "Expected " + expected + " runs, but counted " + total();
    }

    private AtomicLongArray newCount() {
        AtomicLongArray count = new AtomicLongArray(2 * PADDING + 1);
        counts.add(count);
        return count;
    }
}
