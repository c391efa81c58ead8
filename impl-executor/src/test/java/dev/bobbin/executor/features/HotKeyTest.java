package dev.bobbin.executor.features;

import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.letPass;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Route;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Trace;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A key with a long line of tasks costs the other tasks neither their turn nor their place. */
class HotKeyTest extends PoolTest {
    private final Trace trace = new Trace();

    @Test
    void aKeyOfSlowTasksTakesTurnsThoughTheTasksBeforeItWereTiny() {
        ManagedPool pool = open("core=1 queue.capacity=unbounded");
        IntStream.range(0, 500_000).forEach(i -> pool.execute(NOTHING));
        AtomicInteger slowRuns = new AtomicInteger();
        Runnable slow = () -> {
            slowRuns.incrementAndGet();
            letPass(Duration.ofMillis(10));
        };
        IntStream.range(0, 600).forEach(i -> pool.withKey("slow").execute(slow));
        eventually(() -> assertThat(slowRuns).hasPositiveValue());
        Future<Integer> other = pool.withKey("other").submit(slowRuns::get);
        int before = slowRuns.get();
        assertThat(resultOf(other) - before).as("slow tasks that went first").isLessThanOrEqualTo(2);
    }

    @On.EveryStore
    void discardOldestKeepsTheNewestTasksOfABusyKey(Store store) {
        for (int threads : List.of(1, 2)) {
            ManagedPool pool = open(store, "queue.capacity=3 policy=discard-oldest core=" + threads);
            Trace ran = new Trace();
            Job blocker = occupy(pool.withKey("key"));
            IntStream.rangeClosed(1, 10).forEach(i -> pool.withKey("key").execute(ran.task(i)));
            blocker.release();
            drain(pool);
            assertThat(ran.order()).containsExactly(8, 9, 10);
            assertThat(pool.stats().evictedCount()).isEqualTo(7);
        }
    }

    @ParameterizedTest
    @EnumSource
    void discardOldestKeepsTheNewestWhereverTheyWait(Route route) {
        ManagedPool pool = open("core=1 queue.capacity=3 policy=discard-oldest");
        PoolView view = route.into(pool);
        Job blocker = occupy(pool);
        List<Future<?>> futures = IntStream.rangeClosed(1, 10)
                .<Future<?>>mapToObj(i -> view.submit(trace.task(i)))
                .toList();
        assertThat(futures.subList(0, 7)).allMatch(Future::isCancelled);
        blocker.release();
        drain(pool);
        assertThat(trace.order()).containsExactly(8, 9, 10);
    }

    @Test
    void discardOldestFindsItsVictimBehindAKeyForANewcomerWithoutOne() {
        ManagedPool pool = open("core=1 queue.capacity=3 policy=discard-oldest");
        Job blocker = occupy(pool.withKey("key"));
        CompletableFuture.runAsync(trace.task("stage"), pool.withKey("key"));
        IntStream.of(1, 2).forEach(i -> pool.withKey("key").execute(trace.task(i)));
        pool.execute(trace.task("newcomer"));
        blocker.release();
        drain(pool);
        assertThat(trace.order()).containsExactlyInAnyOrder("stage", 2, "newcomer");
    }

    @ParameterizedTest
    @EnumSource
    void anIdleWorkerWakesTheSubmitterThatCanUseIt(Route route) {
        ManagedPool pool = open("core=2 queue.capacity=2 policy=block policy.timeout=1h");
        PoolView view = route.into(pool);
        PoolView hot = pool.withKey("hot");
        occupy(hot);
        Job other = occupy(pool.withOwner("other"));
        executeMany(hot, 2, this::quick);
        IntStream.range(0, 3)
                .forEach(i -> Caller.running(() -> hot.execute(NOTHING)).awaitBlocked());
        Caller<Future<?>> second =
                Caller.<Future<?>>calling(() -> view.submit(NOTHING)).awaitBlocked();
        other.release();
        resultOf(second.result());
    }

    @On.EveryStore
    void aHotKeyGetsNoOtherRefusedWhileAThreadIdles(Store store) {
        ManagedPool pool = open(store, "core=3 prestart=true queue.capacity=8");
        occupy(pool.withKey("hot"));
        executeMany(pool.withKey("hot"), 8, this::quick);
        assertRejected(() -> pool.withKey("hot").execute(NOTHING));
        for (int i = 0; i < 200; i++) {
            resultOf(pool.withKey(i).submit(NOTHING));
            resultOf(pool.submit(NOTHING));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"prestart=true", "prestart=false"})
    void anotherBusyKeyMayStillQueueWhileAThreadIsToSpare(String threads) {
        ManagedPool pool = open("core=3 queue.capacity=8 " + threads);
        occupy(pool.withKey("hot"));
        executeMany(pool.withKey("hot"), 8, this::quick);
        Job warm = occupy(pool.withKey("warm"));
        List<Job> behind = executeMany(pool.withKey("warm"), 4, this::quick);
        warm.release();
        behind.forEach(Job::awaitFinished);
    }

    @Test
    void manyBusyKeysStayWithinABound() {
        ManagedPool pool = open("core=6 prestart=true queue.capacity=8");
        IntStream.range(0, 5).forEach(key -> occupy(pool.withKey(key)));
        IntStream.range(0, 500)
                .forEach(i -> mayBeRejected(() -> pool.withKey(i / 100).execute(NOTHING)));
        assertThat(pool.stats().queueSize()).isBetween(8, 16);
    }

    @Test
    void anOwnerAtItsLimitGetsNoOtherRefusedWhileAThreadIdles() {
        ManagedPool pool = open("core=3 prestart=true queue.capacity=8 owner.maxThreads=1");
        occupy(pool.withOwner("hog"));
        executeMany(pool.withOwner("hog"), 8, this::quick);
        assertRejected(() -> pool.withOwner("hog").execute(NOTHING));
        Job first = occupy(pool.withOwner("quiet"));
        Future<?> second = pool.withOwner("quiet").submit(NOTHING);
        first.release();
        resultOf(second);
    }
}
