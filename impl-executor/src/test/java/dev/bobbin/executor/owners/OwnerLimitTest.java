package dev.bobbin.executor.owners;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.promptly;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Trace;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code owner.maxThreads} and {@code owner.maxQueued} bound what one owner holds, from the moment they are set. */
class OwnerLimitTest extends PoolTest {
    private static long started(List<Job> jobs) {
        return jobs.stream().filter(job -> job.runs() > 0).count();
    }

    /** Checks the count after a task of another owner, submitted later, has been through the pool. */
    private static void assertStarted(ManagedPool pool, List<Job> jobs, int count) {
        eventually(() -> assertThat(started(jobs)).isGreaterThanOrEqualTo(count));
        resultOf(pool.withOwner("marker").submit(NOTHING));
        assertThat(started(jobs)).isEqualTo(count);
    }

    @On.EveryStore
    void aTaskOverTheThreadLimitWaitsItsTurnAndHoldsNoThread(Store store) {
        ManagedPool pool = open(store, "core=3 owner.maxThreads=2");
        List<Job> jobs = executeMany(pool.withOwner("hog"), 5, this::held);
        for (int ended = 0; ended < 3; ended++) {
            assertStarted(pool, jobs, ended + 2);
            assertThat(pool.stats().queueSize()).isEqualTo(3 - ended);
            jobs.get(ended).release();
            jobs.get(ended + 2).awaitStarted();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "core=4 owner.maxThreads=50%, 2",
        "core=2 owner.maxThreads=1%, 1",
        "core=4 owner.maxThreads=1 owner.hog.maxThreads=3, 3",
        "core=4 owner.maxThreads=3 owner.hog.maxThreads=1, 1",
        "core=6 owner.other.maxThreads=1, 5",
        "preset=cached owner.maxThreads=2, 2",
        "core=0 max=8 growth=eager owner.maxThreads=2, 2"
    })
    void theLimitInForceIsTheOwnersOwnOrElseTheGeneralOne(String settings, int threads) {
        ManagedPool pool = open(settings);
        assertStarted(pool, executeMany(pool.withOwner("hog"), 5, this::held), threads);
    }

    @Test
    void oneLimitCoversAnOwnersLeasesViewsKeysAndTimers() {
        WiredPool pool = wire("core=6 owner.maxThreads=2", Parts.none());
        List<Job> jobs = Stream.generate(this::held).limit(5).toList();
        pool.lease("hog").execute(jobs.get(0));
        pool.lease("hog").withKey(1).submit(jobs.get(1));
        CompletableFuture.runAsync(jobs.get(2), pool.withOwner("hog"));
        pool.withKey(2).withOwner("hog").execute(jobs.get(3));
        pool.withOwner("hog").schedule(jobs.get(4), 0, SECONDS);
        assertStarted(pool, jobs, 2);
        jobs.forEach(Job::release);
        jobs.forEach(Job::awaitFinished);
    }

    @Test
    void aTaskThatWaitsForItsKeyUsesNoneOfItsOwnersThreads() {
        ManagedPool pool = open("core=3 owner.maxThreads=1");
        occupy(pool.withOwner("other").withKey("key"));
        pool.withOwner("tenant").withKey("key").execute(NOTHING);
        resultOf(pool.withOwner("tenant").submit(NOTHING));
    }

    @On.EveryStore
    void aNewLimitCountsTheRunningTasksAndHoldsBackTheWaitingOnes(Store store) {
        ManagedPool pool = open(store, "core=3");
        List<Job> jobs = executeMany(pool.withOwner("hog"), 8, this::held);
        jobs.subList(0, 3).forEach(Job::awaitStarted);
        change(pool, "owner.maxThreads=1");
        jobs.get(0).finish();
        assertStarted(pool, jobs, 3);
        jobs.get(1).finish();
        assertStarted(pool, jobs, 3);
        jobs.get(2).finish();
        assertStarted(pool, jobs, 4);
        jobs.forEach(Job::release);
        drain(pool);
        assertThat(jobs).allMatch(job -> job.runs() == 1);
    }

    @On.EveryStore
    void aLowerLimitHoldsBackTasksThatTheHigherOneHadLetIn(Store store) {
        ManagedPool pool = open(store, "core=3 owner.maxThreads=3");
        List<Job> blockers = executeMany(pool.withOwner("other"), 3, this::held);
        blockers.forEach(Job::awaitStarted);
        List<Job> jobs = executeMany(pool.withOwner("hog"), 5, this::held);
        change(pool, "owner.hog.maxThreads=1");
        blockers.forEach(Job::finish);
        assertStarted(pool, jobs, 1);
    }

    @On.EveryStore
    void aHigherLimitOrNoneStartsTheWaitingTasksAtOnce(Store store) {
        ManagedPool pool = open(store, "core=6 owner.maxThreads=1");
        List<Job> jobs = executeMany(pool.withOwner("hog"), 5, this::held);
        change(pool, "owner.hog.maxThreads=3");
        assertStarted(pool, jobs, 3);
        change(pool, "owner.hog.maxThreads=none owner.maxThreads=none");
        assertStarted(pool, jobs, 5);
    }

    @Test
    void aPercentageFollowsThePoolsSize() {
        ManagedPool pool = open("core=2 owner.maxThreads=50%");
        List<Job> jobs = executeMany(pool.withOwner("hog"), 5, this::held);
        change(pool, "core=6 max=6");
        assertStarted(pool, jobs, 3);
    }

    @Test
    void aLimitOfOneKeepsTheOwnersOrderThroughSwapsAndShutdown() {
        ManagedPool pool = open("core=3 owner.maxThreads=1");
        Trace trace = new Trace();
        Job blocker = occupy(pool.withOwner("hog"));
        List<String> queues = List.of("array", "priority", "fair", "linked");
        for (String queue : queues) {
            pool.withOwner("hog").execute(trace.task(queue));
            change(pool, "queue=" + queue);
        }
        pool.shutdown();
        blocker.release();
        awaitTerminated(pool);
        assertThat(trace.order()).isEqualTo(queues);
    }

    @Test
    void anOwnersMostUrgentTaskGetsItsNextThread() {
        ManagedPool pool = open("core=2 queue=priority owner.maxThreads=1");
        Trace trace = new Trace();
        Job blocker = occupy(pool.withOwner("hog"));
        IntStream.of(1, 9, 5)
                .forEach(rank -> pool.withOwner("hog").withPriority(rank).execute(trace.task(rank)));
        blocker.release();
        drain(pool);
        assertThat(trace.order()).containsExactly(9, 5, 1);
    }

    @Test
    void tasksOverTheLimitAreShownRemovedAndHandedBack() {
        ManagedPool pool = open("core=2 owner.maxThreads=1");
        occupy(pool.withOwner("hog"));
        List<Job> jobs = executeMany(pool.withOwner("hog"), 3, this::quick);
        resultOf(pool.submit(NOTHING));
        assertThat(pool.waitingTasks()).containsExactlyElementsOf(jobs);
        assertThat(pool.remove(jobs.get(1))).isTrue();
        assertThat(pool.shutdownNow()).containsExactly(jobs.get(0), jobs.get(2));
    }

    @On.EveryStore
    void aTaskOverTheQueueLimitIsRefusedWithTheOwnerAndTheLimit(Store store) {
        ManagedPool pool = open(store, "core=1 owner.maxQueued=3");
        Job blocker = occupy(pool.withOwner("hog"));
        executeMany(pool.withOwner("hog"), 2, this::quick);
        Future<?> last = pool.withOwner("hog").withKey("key").submit(NOTHING);
        assertThatThrownBy(() -> pool.withOwner("hog").execute(NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContainingAll("hog", "maxQueued", "3");
        executeMany(pool.withOwner("quiet"), 3, this::quick);
        blocker.release();
        resultOf(last);
        resultOf(pool.withOwner("hog").submit(NOTHING));
    }

    @On.EveryStore
    void aNewQueueLimitCountsTheTasksThatWaitAlreadyAndDropsNone(Store store) {
        ManagedPool pool = open(store, "core=1 queue.capacity=100");
        Job blocker = occupy(pool);
        List<Job> jobs = executeMany(pool.withOwner("hog"), 5, this::quick);
        change(pool, "owner.maxQueued=3%");
        assertRejected(() -> pool.withOwner("hog").execute(NOTHING));
        change(pool, "owner.hog.maxQueued=6");
        pool.withOwner("hog").execute(NOTHING);
        assertRejected(() -> pool.withOwner("hog").execute(NOTHING));
        blocker.release();
        jobs.forEach(Job::awaitFinished);
    }

    @Test
    void cancelledTasksDoNotUseUpTheQueueLimit() {
        ManagedPool pool = open("core=1 owner.maxQueued=2");
        occupy(pool);
        for (int i = 0; i < 10; i++) {
            pool.withOwner("hog").submit(NOTHING).cancel(false);
            pool.withOwner("hog").submitCompletable(() -> 1).cancel(false);
        }
        assertThat(pool.stats().rejectedCount()).isZero();
    }

    @On.EveryStore
    void discardOldestAtTheQueueLimitDropsTheOwnersOwnOldest(Store store) {
        ManagedPool pool = open(store, "core=1 owner.maxQueued=2 policy=discard-oldest");
        Trace trace = new Trace();
        Job blocker = occupy(pool);
        pool.withOwner("quiet").execute(trace.task("quiet"));
        IntStream.rangeClosed(1, 6).forEach(i -> pool.withOwner("hog").execute(trace.task(i)));
        blocker.release();
        drain(pool);
        assertThat(trace.order()).containsExactlyInAnyOrder("quiet", 5, 6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"its task starts", "its task is cancelled", "its limit rises"})
    void aSubmitterBlockedByItsOwnersLimitGetsInWhen(String what) {
        ManagedPool pool = open("core=2 owner.maxThreads=1 owner.maxQueued=1 policy=block policy.timeout=1h");
        PoolView other = pool.withOwner("other");
        occupy(other);
        other.execute(NOTHING);
        Caller.running(() -> other.execute(NOTHING)).awaitBlocked();
        PoolView hog = pool.withOwner("hog");
        Job running = occupy(hog);
        Future<?> waiting = hog.submit(held());
        Caller<Object> blocked = Caller.running(() -> hog.execute(NOTHING)).awaitBlocked();
        switch (what) {
            case "its task starts" -> running.release();
            case "its task is cancelled" -> waiting.cancel(false);
            default -> change(pool, "owner.hog.maxQueued=2");
        }
        blocked.result();
    }

    @Test
    void theCallerRunsATaskOverTheQueueLimit() {
        ManagedPool pool = open("core=2 owner.maxThreads=1 owner.maxQueued=1 policy=caller-runs");
        occupy(pool.withOwner("hog"));
        pool.withOwner("hog").execute(NOTHING);
        promptly(() -> assertThat(resultOf(pool.withOwner("hog").submit(Thread::currentThread)))
                .isSameAs(Thread.currentThread()));
    }

    @On.EveryStore
    void noOwnerEverPassesItsLimitUnderTraffic(Store store) {
        ManagedPool pool = open(store, "core=6 queue.capacity=16 owner.maxThreads=2 policy=block");
        AtomicIntegerArray inside = new AtomicIntegerArray(3);
        AtomicInteger most = new AtomicInteger();
        Runnable traffic = () -> IntStream.range(0, 1_500).forEach(i -> {
            PoolView view = pool.withOwner("tenant " + i % 3);
            (i % 5 == 0 ? view.withKey(i % 4) : view).execute(() -> {
                most.accumulateAndGet(inside.incrementAndGet(i % 3), Math::max);
                Thread.yield();
                inside.decrementAndGet(i % 3);
            });
        });
        List.of(Caller.running(traffic), Caller.running(traffic)).forEach(Caller::result);
        drain(pool);
        assertThat(most.get()).isLessThanOrEqualTo(2);
        assertThat(pool.stats().completedCount()).isEqualTo(3_000);
    }

    @On.EveryStore
    void anOwnersTasksStartInOrderUnderALimitAboveTheThreads(Store store) {
        ManagedPool pool = open(store, "core=1 owner.maxThreads=2");
        Trace trace = new Trace();
        Job blocker = occupy(pool);
        List<Integer> numbers = IntStream.range(0, 12).boxed().toList();
        numbers.forEach(number -> pool.withOwner("tenant").execute(trace.task(number)));
        blocker.release();
        drain(pool);
        assertThat(trace.order()).isEqualTo(numbers);
    }
}
