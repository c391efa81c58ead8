package dev.bobbin.benchmarks.workloads;

import dev.bobbin.api.ThreadPool;
import dev.bobbin.benchmarks.harness.Await;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Tally;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a pool supplied with work through one or more phases, and watches its size. The time per task is taken at the
 * end of each phase, and averaged over the phases.
 */
public final class Backlog implements Workload {
    /** What the tasks of a phase do. */
    public enum Load {
        CPU(then -> Work.computing(200, then)),
        BLOCKING(then -> Work.sleeping(2_000, then)),
        MIXED(then -> Work.computing(200, Work.sleeping(1_000, then)));

        @SuppressWarnings("ImmutableEnumChecker") // the functions have no state
        private final UnaryOperator<Runnable> work;

        Load(UnaryOperator<Runnable> work) {
            this.work = work;
        }
    }

    private static final int IN_FLIGHT = 256;
    private static final long SAMPLE_MILLIS = 100;

    private final ThreadPool pool;
    private final List<Load> phases;
    private final int settlingSamples;
    private final int measuredSamples;
    private final Tally tally = new Tally();
    private final LongAdder submitted = new LongAdder();
    private final CountDownLatch ended = new CountDownLatch(IN_FLIGHT);
    private final List<SizeHistory> histories = new ArrayList<>();
    private volatile @Nullable Runnable work;
    private double nanosPerTask;

    /** Each phase lasts for the time to settle and then the time to measure. */
    public Backlog(Pool pool, List<Load> phases, Duration settling, Duration measured) {
        this.pool = (ThreadPool) pool.service();
        this.phases = phases;
        this.settlingSamples = (int) (settling.toMillis() / SAMPLE_MILLIS);
        this.measuredSamples = (int) (measured.toMillis() / SAMPLE_MILLIS);
    }

    @Override
    public long run() throws InterruptedException {
        work = phases.get(0).work.apply(tally);
        for (int i = 0; i < IN_FLIGHT; i++) {
            submit();
        }
        for (Load phase : phases) {
            work = phase.work.apply(tally);
            SizeHistory history = new SizeHistory(SAMPLE_MILLIS, measuredSamples);
            watch(history, settlingSamples);
            long start = System.nanoTime();
            long before = tally.total();
            watch(history, measuredSamples);
            nanosPerTask += (double) (System.nanoTime() - start) / (tally.total() - before) / phases.size();
            histories.add(history);
        }
        work = null;
        Await.open(ended);
        return tally.await(submitted.sum() - IN_FLIGHT);
    }

    @Override
    public void report(Map<Metric, Double> readings) {
        readings.put(Metric.TIME, nanosPerTask);
        readings.put(
                Metric.THREADS, (double) histories.get(histories.size() - 1).finalSize());
        readings.put(Metric.SETTLING, worst(SizeHistory::secondsToSettle));
        readings.put(Metric.REVERSALS, worst(SizeHistory::reversals));
        readings.put(Metric.SWING, worst(SizeHistory::finalSwing));
    }

    private void submit() {
        submitted.increment();
        pool.execute(() -> {
            Runnable current = work;
            if (current == null) {
                ended.countDown();
            } else {
                current.run();
                submit();
            }
        });
    }

    private void watch(SizeHistory history, int samples) throws InterruptedException {
        for (int i = 0; i < samples; i++) {
            Thread.sleep(SAMPLE_MILLIS);
            history.add(pool.stats().poolSize());
        }
    }

    private double worst(ToDoubleFunction<SizeHistory> figure) {
        return histories.stream().mapToDouble(figure).max().orElseThrow();
    }
}
