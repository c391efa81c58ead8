package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.millisToRun;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How workers start, expire and are replaced. */
class WorkerLifeTest extends PoolTest {
    @On.EveryStoreAndJdk
    void tenTasksTakeThreeThreadsThenTwoThenNone(Store store) {
        ManagedPool pool = open(store, "core=2 max=3 queue.capacity=7 keepAlive=5ms");
        List<Job> jobs = executeMany(pool, 10, this::held);
        assertThat(pool.stats().poolSize()).isEqualTo(3);
        jobs.forEach(Job::release);
        awaitPoolSize(pool, 2);
        change(pool, "coreTimeout=true");
        awaitPoolSize(pool, 0);
        assertThat(jobs).allMatch(job -> job.runs() == 1);
        assertThat(resultOf(pool.submit(() -> "again"))).isEqualTo("again");
    }

    @On.EveryStoreAndJdk
    void anExtraWorkerStaysForTheWholeKeepAlive(Store store) {
        ManagedPool pool = open(store, "core=0 max=1 keepAlive=30ms");
        Job job = occupy(pool);
        assertThat(millisToRun(() -> {
                    job.release();
                    awaitPoolSize(pool, 0);
                }))
                .isGreaterThanOrEqualTo(30);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0ms", "1ms"})
    void workersThatExpireTogetherLeaveTheCore(String keepAlive) {
        ManagedPool pool = open("core=3 max=12 queue=synchronous keepAlive=" + keepAlive);
        for (int round = 0; round < 10; round++) {
            List<Job> jobs = executeMany(pool, 12, this::held);
            jobs.forEach(Job::awaitStarted);
            jobs.forEach(Job::release);
            eventually(() -> assertThat(jobs.stream().map(Job::thread).filter(Thread::isAlive))
                    .hasSize(3));
            awaitIdle(pool);
            assertThat(pool.stats().poolSize()).isEqualTo(3);
        }
    }

    @Test
    void theSurplusAgesOutUnderATrickleOfWork() {
        ManagedPool pool = open("core=1 max=8 growth=eager keepAlive=50ms");
        List<Job> jobs = executeMany(pool, 8, this::held);
        jobs.forEach(Job::awaitStarted);
        jobs.forEach(Job::release);
        eventually(() -> {
            resultOf(pool.submit(NOTHING));
            assertThat(pool.stats().poolSize()).isLessThanOrEqualTo(2);
        });
    }

    @On.EveryStoreAndJdk
    void prestartingFillsTheCoreAndNoMore(Store store) {
        ManagedPool pool = open(store, "core=3 max=5 queue.capacity=1");
        assertThat(pool.prestartCoreThread()).isTrue();
        assertThat(pool.stats().poolSize()).isOne();
        assertThat(pool.prestartAllCoreThreads()).isEqualTo(2);
        assertThat(pool.prestartCoreThread()).isFalse();
        assertThat(pool.prestartAllCoreThreads()).isZero();
        assertThat(pool.stats().poolSize()).isEqualTo(3);
    }

    @On.EveryStoreAndJdk
    void aPoolThatIsShutDownPrestartsNothing(Store store) {
        ManagedPool pool = open(store, "core=3");
        pool.shutdown();
        assertThat(pool.prestartCoreThread()).isFalse();
        assertThat(pool.prestartAllCoreThreads()).isZero();
    }

    @Test
    void thePrestartSettingStartsTheCoreAtOnce() {
        ManagedPool pool = open("core=3 prestart=true");
        assertThat(pool.stats().poolSize()).isEqualTo(3);
        change(pool, "core=4");
        assertThat(pool.stats().poolSize()).isEqualTo(4);
    }

    @On.EveryStoreAndJdk
    void aTaskThatThrowsIsReportedOnceAndThePoolKeepsItsStrength(Store store) {
        ManagedPool pool = open(store, "core=2");
        pool.prestartAllCoreThreads();
        Planned failure = new Planned();
        pool.execute(failure.asRunnable());
        eventually(() -> assertThat(reports.failures()).containsExactly(failure));
        awaitPoolSize(pool, 2);
        executeMany(pool, 2, this::held).forEach(Job::awaitStarted);
    }

    @On.EveryStore
    void aNewcomerDoesNotOvertakeTheBacklogAfterATaskThrows(Store store) {
        ManagedPool pool = open(store, "core=1");
        Queue<Integer> order = new ConcurrentLinkedQueue<>();
        IntStream.range(0, 300)
                .forEach(i -> pool.execute(() -> {
                    order.add(i);
                    throw new Planned();
                }));
        drain(pool);
        assertThat(List.copyOf(order)).hasSize(300).isSorted();
    }

    @On.EveryStoreAndJdk
    void theBacklogSurvivesAFailureAfterShutdown(Store store) {
        ManagedPool pool = open(store, "core=1");
        Job blocker = occupy(pool);
        pool.execute(() -> {
            throw new AssertionError(new Planned());
        });
        Job last = quick();
        pool.execute(last);
        pool.shutdown();
        blocker.release();
        awaitTerminated(pool);
        assertThat(last.runs()).isOne();
    }

    @On.EveryStoreAndJdk
    void threadLocalsPersistBetweenTasks(Store store) {
        ManagedPool pool = open(store, "core=1");
        pool.execute(() -> Baggage.carry("kept"));
        assertThat(resultOf(pool.submit(Baggage::current))).isEqualTo("kept");
    }

    @On.EveryStoreAndJdk
    void noThreadOutlivesThePool(Store store) {
        ManagedPool pool = open(store, "core=3");
        List<Job> jobs = executeMany(pool, 3, this::quick);
        drain(pool);
        assertThat(pool.stats().poolSize()).isZero();
        eventually(() -> assertThat(jobs).noneMatch(job -> job.thread().isAlive()));
    }
}
