package dev.bobbin.executor.features;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.letPass;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolStats;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.FaultyQueue;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Trace;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One key's tasks run in order and one at a time, and different keys run in parallel. */
class KeyOrderTest extends PoolTest {
    private final Trace trace = new Trace();

    /** Sends numbered tasks round a few keys, and checks that those which ran did so alone and in order. */
    private static int runsInOrder(ManagedPool pool, int tasks, IntConsumer beforeEach) {
        int keys = 5;
        AtomicIntegerArray last = new AtomicIntegerArray(keys);
        AtomicInteger runs = new AtomicInteger();
        Queue<String> disorder = new ConcurrentLinkedQueue<>();
        for (int i = 1; i <= tasks; i++) {
            int number = i;
            int key = i % keys;
            beforeEach.accept(i);
            mayBeRejected(() -> pool.withKey("key " + key)
                    .withPriority(number % 3)
                    .execute(() -> {
                        int previous = last.getAndSet(key, Integer.MAX_VALUE);
                        if (previous >= number) {
                            disorder.add(number + " after " + previous);
                        }
                        runs.incrementAndGet();
                        last.set(key, number);
                    }));
        }
        drain(pool);
        assertThat(disorder).isEmpty();
        return runs.get();
    }

    @On.EveryStore
    void eachKeyKeepsItsOrderOnManyThreads(Store store) {
        assertThat(runsInOrder(open(store, "core=4"), 3_000, i -> {})).isEqualTo(3_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"abort", "caller-runs", "discard", "discard-oldest", "block"})
    void noPolicyBreaksAKeysOrderOrLosesATaskUnseen(String policy) {
        for (String queue : List.of("queue.capacity=3", "queue=priority queue.capacity=3", "queue=synchronous")) {
            ManagedPool pool = open("core=1 max=3 policy=" + policy + " " + queue);
            int runs = runsInOrder(pool, 1_000, i -> {});
            PoolStats stats = pool.stats();
            assertThat(runs
                            + stats.evictedCount()
                            + stats.rejectedCount(Outcome.DROPPED)
                            + stats.rejectedCount(Outcome.REFUSED))
                    .isEqualTo(1_000);
        }
    }

    @Test
    void aCachedPoolLetsTasksWaitForTheirKey() {
        ManagedPool pool = open("preset=cached");
        assertThat(runsInOrder(pool, 3_000, i -> {})).isEqualTo(3_000);
    }

    @Test
    void theOrderSurvivesSwaps() {
        ManagedPool pool = open("core=3 policy=block");
        List<String> edits = List.of(
                "queue=array queue.capacity=2", "queue=priority queue.capacity=50", "core=2", "queue=fair", "core=4");
        assertThat(runsInOrder(pool, 3_000, i -> {
                    if (i % 20 == 0) {
                        change(pool, edits.get(i / 20 % edits.size()));
                    }
                }))
                .isEqualTo(3_000);
    }

    @On.EveryStore
    void aSlowKeyBlocksNoOtherAndHoldsOneThread(Store store) {
        ManagedPool pool = open(store, "core=2");
        occupy(pool.withKey("slow"));
        List<Job> behind = executeMany(pool.withKey("slow"), 5, this::quick);
        executeMany(pool.withKey("other"), 5, this::quick).forEach(Job::awaitFinished);
        assertThat(behind).allMatch(job -> job.runs() == 0);
    }

    @Test
    void aBusyKeyTakesTurnsWithOthersOnOneThread() {
        ManagedPool pool = open("core=1");
        Job first = occupy(pool.withKey("busy"));
        pool.withKey("other").execute(trace.task("other"));
        IntStream.range(0, 100).forEach(i -> pool.withKey("busy").execute(trace.task("busy")));
        first.release();
        drain(pool);
        assertThat(trace.order()).hasSize(101).startsWith("other");
    }

    @On.EveryStore
    void tasksThatWaitForTheirKeyCountAgainstTheCapacity(Store store) {
        ManagedPool pool = open(store, "core=1 queue.capacity=3");
        occupy(pool.withKey("key"));
        executeMany(pool.withKey("key"), 2, this::quick);
        pool.execute(NOTHING);
        assertThat(pool.stats().queueSize()).isEqualTo(3);
        assertRejected(() -> pool.withKey("key").execute(NOTHING));
        assertRejected(() -> pool.execute(NOTHING));
    }

    @Test
    void aKeyGoesOnAfterItsTaskThrowsOrIsCancelledOrRemoved() {
        ManagedPool pool = open("core=1");
        ExecutorService keyed = pool.withKey("key");
        Job blocker = occupy(pool);
        Future<?> head = keyed.submit(trace.task("removed"));
        keyed.submit(trace.task("cancelled")).cancel(false);
        keyed.execute(new Planned().asRunnable());
        keyed.execute(trace.task("last"));
        assertThat(pool.remove((Runnable) head)).isTrue();
        blocker.release();
        drain(pool);
        assertThat(trace.order()).containsExactly("last");
    }

    @Test
    void aTaskCancelledWhileRunningKeepsItsKeyUntilItEnds() {
        ManagedPool pool = open("core=2");
        Job running = held();
        Future<?> future = pool.withKey("key").submit(running);
        running.awaitStarted();
        Future<?> next = pool.withKey("key").submit(NOTHING);
        future.cancel(false);
        resultOf(pool.submit(NOTHING));
        assertThat(next.isDone()).isFalse();
        running.release();
        resultOf(next);
    }

    @Test
    void cancelledTasksBehindAKeyMakeRoom() {
        ManagedPool pool = open("core=1 queue.capacity=2");
        occupy(pool.withKey("key"));
        IntStream.range(0, 10).forEach(i -> pool.withKey("key").submit(NOTHING).cancel(false));
        assertThat(pool.stats().rejectedCount()).isZero();
    }

    @Test
    void discardOldestLeavesAnExcessBehindAKeyAlone() {
        ManagedPool pool = open("core=1 policy=discard-oldest");
        occupy(pool);
        IntStream.range(0, 100).forEach(i -> pool.withKey("key").execute(NOTHING));
        change(pool, "queue.capacity=10");
        pool.withKey("key").execute(NOTHING);
        assertThat(pool.stats().queueSize()).isEqualTo(100);
        assertThat(pool.stats().rejectedCount(Outcome.DROPPED)).isOne();
    }

    @Test
    void placesFreedTogetherAdmitAsManyBlockedSubmitters() {
        ManagedPool pool = open("core=1 queue.capacity=3 policy=block policy.timeout=1h");
        Lease lease = ((WiredPool) pool).lease("consumer");
        occupy(pool);
        IntStream.range(0, 3).forEach(i -> lease.withKey("key").execute(NOTHING));
        List<Caller<Object>> waiters = Stream.generate(
                        () -> Caller.running(() -> pool.execute(NOTHING)).awaitBlocked())
                .limit(3)
                .toList();

        lease.shutdownNow();
        waiters.forEach(Caller::result);
        assertThat(pool.stats().queueSize()).isEqualTo(3);
    }

    @Test
    void aPriorityRanksAKeyAgainstOtherKeysButNotWithinIt() {
        ManagedPool pool = open("core=1 queue=priority");
        Job blocker = occupy(pool);
        pool.withKey("a").withPriority(1).execute(trace.task("a1"));
        pool.withKey("a").withPriority(9).execute(trace.task("a2"));
        pool.withKey("b").withPriority(5).execute(trace.task("b"));
        blocker.release();
        drain(pool);
        assertThat(trace.order()).containsExactly("b", "a1", "a2");
    }

    @Test
    void aLeasesShutdownNowLeavesTheKeyToTheOtherLease() {
        WiredPool pool = wire("core=1", Parts.none());
        Lease leaving = pool.lease("leaving");
        Job blocker = occupy(pool);
        List<Job> handedBack = executeMany(leaving.withKey("key"), 2, this::quick);
        Future<?> staying = pool.lease("staying").withKey("key").submit(NOTHING);
        assertThat(leaving.shutdownNow()).isEqualTo(handedBack);
        blocker.release();
        resultOf(staying);
    }

    @Test
    void aTaskThatSubmitsToItsOwnKeyInAFullPoolIsNotLeftWaitingForItself() {
        ManagedPool pool = open("core=1 queue=synchronous policy=caller-runs");
        Future<?> outer = pool.withKey("key")
                .submit(() -> mayBeRejected(() -> pool.withKey("key").execute(NOTHING)));
        resultOf(outer);
    }

    @Test
    void aNullKeyIsRefused() {
        assertThatNullPointerException().isThrownBy(() -> open("core=1").withKey(null));
    }

    @Test
    void aKeyWhoseHashCodeThrowsLeavesItsLeaseAbleToTerminate() {
        Lease lease = wire("core=1", Parts.none()).lease("consumer");
        Object key = new Object() {
            @Override
            public int hashCode() {
                throw new Planned();
            }
        };
        assertThatThrownBy(() -> lease.withKey(key).execute(NOTHING)).isInstanceOf(Planned.class);
        drain(lease);
    }

    @Test
    void aSubmitterThatWaitsForRoomWithAKeySleeps() {
        FaultyQueue queue = new FaultyQueue(1);
        ManagedPool pool =
                open("core=1 policy=block policy.timeout=1h", Parts.none().withQueue(queue));
        occupy(pool);
        pool.execute(NOTHING);
        Caller.running(() -> pool.withKey("key").execute(NOTHING)).awaitBlocked();
        int attempts = queue.offers();
        letPass(Duration.ofMillis(50));
        assertThat(queue.offers() - attempts).isLessThan(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"block policy.timeout=1h", "caller-runs"})
    void submittersThatWaitForASlowKeyDoNotHoldUpOneWhoseKeyIsFree(String policy) {
        ManagedPool pool = open("core=2 queue=synchronous policy=" + policy);
        occupy(pool.withKey("slow"));
        Job other = occupy(pool.withKey("other"));
        List<Caller<Object>> waiters = Stream.of("slow", "slow", "slow", "slow", "other")
                .map(key ->
                        Caller.running(() -> pool.withKey(key).execute(NOTHING)).awaitBlocked())
                .toList();
        other.release();
        waiters.get(4).result();
    }

    @Test
    void aCachedPoolWhoseThreadsAreSlowToStartGrowsWithItsKeysAndNotWithItsTasks() {
        Parts slow = Parts.none()
                .withThreadFactory(work -> new Thread(() -> {
                    letPass(Duration.ofMillis(20));
                    work.run();
                }));
        ManagedPool pool = open("preset=cached", slow);
        assertThat(runsInOrder(pool, 1_000, i -> {})).isEqualTo(1_000);
        assertThat(pool.stats().largestPoolSize()).isLessThan(50);
    }
}
