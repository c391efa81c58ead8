package dev.bobbin.executor.swap;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.awaitParked;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** New sizes and a new keep-alive act at once. */
class ResizeTest extends PoolTest {
    @On.EveryStoreAndJdk
    void aHigherCoreStartsWorkersForTheBacklog(Store store) {
        ManagedPool pool = open(store, "core=1");
        List<Job> jobs = executeMany(pool, 4, this::held);
        change(pool, "core=3");
        jobs.subList(0, 3).forEach(Job::awaitStarted);
        assertThat(pool.stats().poolSize()).isEqualTo(3);
    }

    @On.EveryStoreAndJdk
    void aHigherCoreStartsNoWorkerWithoutABacklog(Store store) {
        ManagedPool pool = open(store, "core=1");
        change(pool, "core=8");
        assertThat(pool.stats().poolSize()).isZero();
    }

    @On.EveryStoreAndJdk
    void aLowerMaxRetiresWorkersBetweenTasks(Store store) {
        ManagedPool pool = open(store, "core=3");
        List<Job> running = executeMany(pool, 3, this::held);
        List<Job> waiting = executeMany(pool, 2, this::held);
        running.forEach(Job::awaitStarted);
        change(pool, "core=1 max=1");
        running.forEach(Job::finish);
        waiting.get(0).awaitStarted();
        awaitPoolSize(pool, 1);
        assertThat(waiting.get(1).runs()).isZero();
        assertThat(running).noneMatch(Job::wasInterrupted);
    }

    @On.EveryStoreAndJdk
    void aLowerMaxRetiresParkedWorkers(Store store) {
        ManagedPool pool = open(store, "core=4 keepAlive=1h");
        pool.prestartAllCoreThreads();
        awaitIdle(pool);
        change(pool, "core=2 max=2");
        awaitPoolSize(pool, 2);
    }

    @On.EveryStoreAndJdk
    void aLowerCoreAndANewKeepAliveReachParkedWorkers(Store store) {
        ManagedPool pool = open(store, "core=4 max=4 keepAlive=1h");
        pool.prestartAllCoreThreads();
        change(pool, "core=1");
        awaitIdle(pool);
        assertThat(pool.stats().poolSize()).isEqualTo(4);
        change(pool, "keepAlive=1ms");
        awaitPoolSize(pool, 1);
    }

    @Test
    void coreAndMaxMoveTogetherInEitherDirection() {
        ManagedPool pool = open("core=1 max=1");
        change(pool, "core=4 max=6");
        executeMany(pool, 4, this::held).forEach(job -> job.awaitStarted().release());
        change(pool, "core=1 max=1");
        awaitPoolSize(pool, 1);
    }

    @Test
    void switchingToEagerGrowthStartsWorkersForTheBacklog() {
        ManagedPool pool = open("core=1 max=3");
        List<Job> jobs = executeMany(pool, 3, this::held);
        change(pool, "growth=eager");
        jobs.forEach(Job::awaitStarted);
    }

    @Test
    void theLongestKeepAliveDoesNotWrapAround() {
        ManagedPool pool = open("core=0 max=1 keepAlive=" + Duration.ofNanos(Long.MAX_VALUE));
        Thread worker = resultOf(pool.submit(Thread::currentThread));
        awaitParked(worker);
        assertThat(resultOf(pool.submit(Thread::currentThread))).isSameAs(worker);
    }
}
