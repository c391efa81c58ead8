package dev.bobbin.benchmarks.workloads;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.benchmarks.harness.Await;
import dev.bobbin.benchmarks.harness.Gate;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Tally;
import dev.bobbin.benchmarks.harness.Usage;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.BobbinPools;
import dev.bobbin.benchmarks.pools.Shape;
import dev.bobbin.executor.Pools;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToDoubleFunction;

/**
 * Changes a pool's settings while a producer times each of its calls to {@code execute}. The figures are medians over
 * several swaps, since on any one the operating system may take the producer's core away. The worker is held
 * and the swapping thread never sleeps, so that two cores are enough and neither thread is woken onto the other's.
 */
public final class Swaps implements Workload {
    private static final int THREADS = 1;
    private static final int LEAD_IN_TASKS = 2_000;
    private static final long GAP_NANOS = 2_000;
    private static final long SHORTEST_WINDOW_NANOS = 1_000_000;

    private record Swap(long stallNanos, long swapNanos, long allocatedBytes) {}

    private final PoolConfig before;
    private final PoolConfig after;
    private final int waiting;
    private final List<Swap> swaps = new ArrayList<>();
    private final ExecutorService producerThread = Executors.newSingleThreadExecutor();

    /** Takes the tasks that wait before the producer starts. It adds about 2,000 before the swap. */
    public Swaps(Map<String, String> change, int waiting) {
        this.before = BobbinPools.config(Shape.bounded(THREADS, Math.max(2 * waiting, 1 << 16)), Map.of());
        this.after = before.with(change);
        this.waiting = waiting;
    }

    @Override
    public void report(Map<Metric, Double> readings) {
        readings.put(Metric.STALL, median(Swap::stallNanos) / 1e3);
        if (waiting > 0) {
            readings.put(Metric.SWAP_TIME, median(Swap::swapNanos) / waiting);
            readings.put(Metric.SWAP_STALL, median(Swap::stallNanos) / waiting);
            readings.put(Metric.BYTES, median(Swap::allocatedBytes) / waiting);
        }
        swaps.clear();
    }

    @Override
    public void close() {
        producerThread.shutdownNow();
    }

    @Override
    public long run() throws Exception {
        try (ManagedPool pool = Pools.create(before)) {
            Tally tally = new Tally();
            Gate gate = Gate.hold(pool, THREADS);
            Floods.execute(pool, tally, waiting);
            // Copying a young backlog is the collector's pause, with or without a swap.
            System.gc();
            Producer producer = new Producer(pool, tally);
            Usage usage = Usage.fromNow();
            Future<Long> stall = producerThread.submit(producer);
            while (producer.submitted.get() < LEAD_IN_TASKS && !stall.isDone()) {
                Thread.onSpinWait();
            }

            producer.timing = true;
            long start = System.nanoTime();
            pool.reconfigure(after);
            long swapNanos = System.nanoTime() - start;
            Await.spinUntil(start + SHORTEST_WINDOW_NANOS);
            producer.stopped = true;

            swaps.add(new Swap(stall.get(), swapNanos, usage.allocatedBytes()));
            gate.open();
            return tally.await(waiting + producer.submitted.get());
        }
    }

    private double median(ToDoubleFunction<Swap> figure) {
        return swaps.stream().mapToDouble(figure).sorted().toArray()[swaps.size() / 2];
    }

    /**
     * Returns the longest call that ended after the swap began. A call counts from when it was due, or a producer that
     * lost its core for the whole swap would report no stall.
     */
    private static final class Producer implements Callable<Long> {
        private final Executor pool;
        private final Runnable task;
        final AtomicLong submitted = new AtomicLong();
        volatile boolean timing;
        volatile boolean stopped;

        Producer(Executor pool, Runnable task) {
            this.pool = pool;
            this.task = task;
        }

        @Override
        public Long call() {
            long longest = 0;
            long due = System.nanoTime();
            boolean last = false;
            while (!last) {
                last = stopped;
                Await.spinUntil(due);
                pool.execute(task);
                long end = System.nanoTime();
                if (timing) {
                    longest = Math.max(longest, end - due);
                }
                submitted.incrementAndGet();
                due = end + GAP_NANOS;
            }
            return longest;
        }
    }
}
