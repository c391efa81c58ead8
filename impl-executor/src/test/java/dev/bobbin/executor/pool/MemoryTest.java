package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.awaitCollected;
import static dev.bobbin.executor.support.Waits.awaitIdle;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Way;
import dev.bobbin.spi.TaskQueues;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool lets go of every task that it no longer has to run. */
class MemoryTest extends PoolTest {
    private final List<WeakReference<Object>> watched = new CopyOnWriteArrayList<>();
    private final List<Object> keptByTheUser = new ArrayList<>();

    private <T> T watch(T object) {
        watched.add(new WeakReference<>(object));
        return object;
    }

    private Job watchedTask() {
        return watch(new Job("watched").release());
    }

    private List<ManagedPool> everyQueue(String settings) {
        return Stream.of(Store.values())
                .filter(store -> store != Store.JDK)
                .map(store -> open(store, settings))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"abort", "caller-runs", "discard", "discard-oldest"})
    void aThousandRejectedTasksCanBeCollected(String policy) {
        for (ManagedPool pool : everyQueue("core=1 queue.capacity=1 policy=" + policy)) {
            occupy(pool);
            pool.execute(NOTHING);
            IntStream.range(0, 1_000).forEach(i -> mayBeRejected(() -> pool.submit(watchedTask())));
            mayBeRejected(() -> pool.execute(NOTHING));
        }
        awaitCollected(watched);
    }

    @Test
    void finishedTasksTheirFuturesAndResultsCanBeCollectedWhileWorkersIdle() {
        Way.all().forEach(way -> {
            ExecutorService pool = open(way, 2);
            for (int i = 0; i < 20; i++) {
                pool.execute(watchedTask());
                watch(pool.submit(watchedTask(), watch(new Object())));
            }
        });
        awaitCollected(watched);
    }

    @Test
    void aWorkersFirstTaskCanBeCollectedWhileItRunsItsSecond() {
        ManagedPool pool = open("core=1");
        pool.execute(watchedTask());
        occupy(pool);
        awaitCollected(watched);
    }

    @Test
    void aFinishedFutureLetsGoOfItsTask() {
        ManagedPool pool = open("core=1", Parts.none().withContext(List.of(new Baggage())));
        Baggage.carry(watch("context".repeat(2)));
        keptByTheUser.add(pool.submit(watchedTask()));
        keptByTheUser.add(pool.schedule(watchedTask(), 1, MILLISECONDS));
        keptByTheUser.add(pool.withKey("key").submit(watchedTask()));
        Baggage.carry(null);
        awaitCollected(watched);
    }

    @Test
    void aCancelledTaskCanBeCollectedWhileItsFutureStillWaits() {
        for (ManagedPool pool : everyQueue("core=1")) {
            occupy(pool);
            Future<?> future = pool.submit(watchedTask());
            keptByTheUser.add(future);
            future.cancel(false);
        }
        awaitCollected(watched);
    }

    @Test
    void aCancelledTimerIsReleasedAtOnce() {
        WiredPool pool = wire("core=1", Parts.none());
        for (ThreadPool scheduler : List.of(pool, pool.lease("consumer"))) {
            keptByTheUser.add(scheduler);
            scheduler.schedule(NOTHING, 1, DAYS);
            IntStream.range(0, 1_000)
                    .forEach(i ->
                            watch(scheduler.schedule(watchedTask(), 1, HOURS)).cancel(false));
            watch(scheduler.scheduleAtFixedRate(watchedTask(), 1, 1, HOURS)).cancel(false);
        }
        assertThat(pool.stats().timerCount()).isEqualTo(2);
        awaitCollected(watched);
    }

    @Test
    void aFailureIsNotKeptByThePool() {
        ManagedPool pool = open("core=1");
        pool.submit(watch(new Planned()).asCallable());
        // HotSpot itself can keep the last exception that a thread caught.
        pool.submit(new Planned().asCallable());
        awaitCollected(watched);
    }

    @Test
    void anIdleKeyCostsNoMemory() {
        ManagedPool pool = open("core=2");
        IntStream.range(0, 1_000).forEach(i -> pool.withKey(watch(new Object())).execute(NOTHING));
        awaitCollected(watched);
    }

    @Test
    void aReleasedLeaseCanBeCollected() {
        WiredPool pool = wire("core=1", Parts.none());
        IntStream.range(0, 100).mapToObj(i -> watch(pool.lease("consumer"))).forEach(lease -> {
            lease.execute(NOTHING);
            lease.release();
        });
        awaitCollected(watched);
    }

    @Test
    void aReplacedPartCanBeCollectedWhileWorkersIdle() {
        WiredPool pool = wire("core=2 prestart=true", Parts.none());
        useWatchedParts(pool);
        pool.rewire(pool.config(), Parts.none());
        awaitCollected(watched);
    }

    private void useWatchedParts(WiredPool pool) {
        Outcome refused = Outcome.valueOf("REFUSED");
        pool.rewire(
                pool.config(),
                Parts.none()
                        .withQueue(watch(TaskQueues.fifo(100)))
                        .withPolicy(watch(rejection -> refused))
                        .withThreadFactory(watch(Executors.defaultThreadFactory()))
                        .withContext(List.of(watch(new Baggage()))));
        executeMany(pool, 10, this::quick).forEach(Job::awaitFinished);
        awaitIdle(pool);
    }

    @Test
    void aTerminatedPoolCanBeCollected() {
        Stream.of(Pools.fixed(2), Pools.cached()).map(this::watch).forEach(pool -> {
            pool.schedule(NOTHING, 1, MILLISECONDS);
            pool.close();
        });
        awaitCollected(watched);
    }
}
