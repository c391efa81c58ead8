package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.letPass;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.api.Timing;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The counters and timings. */
class StatisticsTest extends PoolTest {
    private static void assertCounts(ThreadPool pool, int active, int waiting, long completed) {
        eventually(() -> assertThat(pool.stats())
                .extracting(
                        PoolStats::activeCount, PoolStats::queueSize, PoolStats::completedCount, PoolStats::taskCount)
                .containsExactly(active, waiting, completed, active + waiting + completed));
    }

    @On.EveryStoreAndJdk
    void countsAreExactWhenThePoolIsSteady(Store store) {
        ManagedPool pool = open(store, "core=2");
        assertCounts(pool, 0, 0, 0);
        List<Job> jobs = executeMany(pool, 5, this::held);
        assertCounts(pool, 2, 3, 0);
        jobs.get(0).finish();
        assertCounts(pool, 2, 2, 1);
        jobs.forEach(Job::release);
        assertCounts(pool, 0, 0, 5);
        drain(pool);
        assertCounts(pool, 0, 0, 5);
        assertThat(pool.stats().largestPoolSize()).isEqualTo(2);
    }

    @On.EveryStoreAndJdk
    void aTaskThatHasStartedIsCountedAtOnce(Store store) {
        ManagedPool pool = open(store, "core=1");
        for (int done = 0; done < 50; done++) {
            Job job = occupy(pool);
            assertThat(pool.stats())
                    .extracting(PoolStats::activeCount, PoolStats::completedCount, PoolStats::taskCount)
                    .containsExactly(1, (long) done, done + 1L);
            job.release();
        }
    }

    @Test
    void theCompletedCountNeverFallsWhileWorkersComeAndGo() {
        ManagedPool pool = open("core=0 max=4 growth=eager keepAlive=0ms queue.capacity=unbounded");
        long seen = 0;
        for (int i = 0; i < 1_000; i++) {
            pool.execute(NOTHING);
            long now = pool.stats().completedCount();
            assertThat(now).isGreaterThanOrEqualTo(seen);
            seen = now;
        }
        assertCounts(pool, 0, 0, 1_000);
    }

    @Test
    void twoViewsOverOnePoolCountThreeWaitingTasksAsThree() {
        ManagedPool pool = open("core=1 queue=priority");
        occupy(pool);
        executeMany(pool.withPriority(1), 2, this::quick);
        executeMany(pool.withPriority(2), 1, this::quick);
        assertThat(pool.stats().queueSize()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"core=4", "core=6 prestart=true", "preset=cached"})
    void aPeakBetweenTwoReadsIsKept(String shape) {
        ManagedPool pool = open(shape);
        awaitIdle(pool);
        List<Job> jobs = executeMany(pool, 4, this::held);
        jobs.forEach(Job::awaitStarted);
        jobs.forEach(Job::finish);
        drain(pool);
        assertThat(pool.stats().largestActiveCount()).isEqualTo(4);
    }

    @Test
    void thePeakOfTasksRunOneAtATimeIsOne() {
        ManagedPool pool = open("core=4 prestart=true");
        for (int i = 0; i < 20; i++) {
            awaitIdle(pool);
            resultOf(pool.submit(NOTHING));
        }
        assertThat(pool.stats().largestActiveCount()).isOne();
    }

    @On.EveryStore
    void theQueuesHighWaterMarkIsKeptThoughNobodyLooked(Store store) {
        ManagedPool pool = open(store, "core=1");
        Job blocker = occupy(pool);
        executeMany(pool, 7, this::quick);
        blocker.release();
        drain(pool);
        assertThat(pool.stats().largestQueueSize()).isEqualTo(7);
    }

    @Test
    void aCancelledTaskIsNoFailure() {
        ManagedPool pool = open("core=1");
        Job blocker = occupy(pool);
        pool.submit(NOTHING).cancel(false);
        blocker.release();
        drain(pool);
        assertThat(pool.stats().failedCount()).isZero();
    }

    @Test
    void timingAllMeasuresEveryWaitAndRun() {
        ManagedPool pool = open("core=1 timing=all");
        Duration pause = Duration.ofMillis(20);
        long start = System.nanoTime();
        Job blocker = occupy(pool);
        IntStream.range(0, 999).forEach(i -> pool.execute(NOTHING));
        letPass(pause);
        blocker.release();
        drain(pool);
        Duration whole = Duration.ofNanos(System.nanoTime() - start);
        for (Timing timing : List.of(pool.stats().waitTime(), pool.stats().runTime())) {
            assertThat(timing.samples()).isEqualTo(1_000);
            assertThat(timing.max()).isBetween(pause, whole);
            assertThat(timing.mean()).isBetween(timing.min(), timing.max());
            assertThat(List.of(timing.min(), timing.p50(), timing.p90(), timing.p99(), timing.p999(), timing.max()))
                    .isSorted();
        }
        assertThat(pool.stats().waitTime().p50())
                .isGreaterThan(pause.multipliedBy(9).dividedBy(10));
        assertThat(pool.stats().runTime().p50()).isLessThan(pause);
    }

    @Test
    void sampledTimingSeesTheTasksOfAQuietPool() {
        ManagedPool pool = open("core=1");
        assertThat(pool.stats().runTime().samples()).isZero();
        assertThat(pool.stats().runTime().max()).isZero();
        IntStream.range(0, 5).forEach(i -> resultOf(pool.submit(() -> letPass(Duration.ofMillis(3)))));
        drain(pool);
        assertThat(pool.stats().runTime().min()).isGreaterThanOrEqualTo(Duration.ofMillis(3));
        assertThat(pool.stats().waitTime().samples()).isPositive();
    }

    @Test
    void activityNamesWhatRunsAndWhatFailed() {
        WiredPool pool = wire("core=1", Parts.none());
        Lease lease = pool.lease("consumer");
        lease.submit(new Planned().asCallable());
        Job running = occupy(lease);
        lease.execute(NOTHING);
        PoolActivity activity = pool.activity();
        assertThat(activity.running()).singleElement().satisfies(task -> {
            assertThat(task.task()).isEqualTo(Job.class.getName());
            assertThat(task.thread()).isSameAs(running.thread());
            assertThat(task.owner()).isEqualTo("consumer");
        });
        assertThat(activity.failures())
                .singleElement()
                .satisfies(failure -> assertThat(failure.cause()).contains("Planned", "thrown on purpose"));
        assertThat(activity.consumers())
                .containsExactly(new PoolActivity.ConsumerCounts("consumer", 3, 2, 1, 0, 1, false));
    }
}
