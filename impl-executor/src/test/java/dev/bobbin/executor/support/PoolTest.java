package dev.bobbin.executor.support;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** Opens pools and jobs for a test, and afterwards checks that each pool terminates and reported no surprise. */
public abstract class PoolTest {
    protected static final Runnable NOTHING = () -> {};

    protected final Reports reports = new Reports();
    private final Queue<ExecutorService> pools = new ConcurrentLinkedQueue<>();
    private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();

    @AfterEach
    final void stopPools() {
        Thread.interrupted();
        try {
            pools.forEach(ExecutorService::shutdownNow);
            jobs.forEach(Job::release);
            pools.forEach(Waits::awaitTerminated);
        } finally {
            reports.close();
        }
        assertThat(reports.failures()).allMatch(reports::isExpected, "was thrown on purpose");
    }

    protected final <P extends ExecutorService> P owned(P pool) {
        pools.add(pool);
        return pool;
    }

    protected final ManagedPool open(String settings) {
        return owned(Pools.create(config(settings)));
    }

    protected final ManagedPool open(String settings, Parts parts) {
        return owned(Pools.create(config(settings), parts));
    }

    protected final WiredPool wire(String settings, Parts parts) {
        return owned(Pools.wire(config(settings), parts));
    }

    protected final ManagedPool open(Store store, String settings) {
        return owned(store.open(settings));
    }

    /** Opens a pool of one thread, unless the way has no limit. */
    protected final ExecutorService open(Way way) {
        return open(way, 1);
    }

    protected final ExecutorService open(Way way, int threads) {
        return way.open(threads, pools::add);
    }

    protected final ScheduledExecutorService scheduler(Way way) {
        return (ScheduledExecutorService) open(way);
    }

    /** Makes a job that keeps its thread until it is released. */
    protected final Job held() {
        Job job = new Job("job " + jobs.size());
        jobs.add(job);
        return job;
    }

    /** Makes a job that ends at once. */
    protected final Job quick() {
        return held().release();
    }

    /** Starts a held job, which takes one of the pool's threads. */
    protected final Job occupy(Executor pool) {
        Job job = held();
        pool.execute(job);
        return job.awaitStarted();
    }

    protected static List<Job> executeMany(Executor pool, int count, Supplier<Job> maker) {
        List<Job> made = Stream.generate(maker).limit(count).toList();
        made.forEach(pool::execute);
        return made;
    }

    protected static void assertRejected(ThrowingCallable submission) {
        assertThatThrownBy(submission).isInstanceOf(RejectedExecutionException.class);
    }

    /** Makes a submission whose refusal is as good as its acceptance. */
    protected static void mayBeRejected(Runnable submission) {
        try {
            submission.run();
        } catch (RejectedExecutionException refusal) {
            assertThat(refusal).hasMessageContaining("refused");
        }
    }

    /** Shuts the pool down and waits, after which whatever has not run never will. */
    protected static void drain(ExecutorService pool) {
        pool.shutdown();
        awaitTerminated(pool);
    }

    protected static void awaitPoolSize(ThreadPool pool, int workers) {
        eventually(() -> assertThat(pool.stats().poolSize()).as("workers").isEqualTo(workers));
    }
}
