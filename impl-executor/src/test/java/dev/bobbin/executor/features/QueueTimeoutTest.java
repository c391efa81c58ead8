package dev.bobbin.executor.features;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.advance;
import static dev.bobbin.executor.support.Waits.awaitCancelled;
import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Events;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Route;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Waits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code queueTimeout} cancels the futures that waited too long, and sheds other load at the door. */
class QueueTimeoutTest extends PoolTest {
    private static final String LIMITED = "core=1 queue.capacity=unbounded queueTimeout=1h";
    private static final Duration TOO_LONG = Duration.ofHours(2);

    /** Lets the waiting tasks grow overdue, and returns once the pool has noticed. */
    private static void outwait(PoolView view) {
        Future<?> marker = view.submit(NOTHING);
        advance(TOO_LONG);
        awaitCancelled(marker);
    }

    private static void awaitShedding(ManagedPool pool) {
        eventually(() -> assertRejected(() -> pool.execute(NOTHING)));
    }

    @On.EveryStore
    void aFutureThatWaitsTooLongIsCancelledThoughNoWorkerReachesIt(Store store) {
        ManagedPool pool = open(store, "core=1 queueTimeout=1h");
        Events events = Events.of(pool);
        Job blocker = occupy(pool);
        Job late = quick();
        FutureTask<?> foreign = new FutureTask<>(late, null);
        pool.execute(foreign);
        List<Future<?>> futures = List.of(foreign, pool.submit(late), pool.submitCompletable(late.asCallable()));
        advance(TOO_LONG);
        futures.forEach(Waits::awaitCancelled);
        eventually(() -> assertThat(events.dropped).hasSize(3).contains(foreign));
        blocker.release();
        drain(pool);
        assertThat(pool.stats().expiredCount()).isEqualTo(3);
        assertThat(late.runs()).isZero();
    }

    @Test
    void aFutureWithinItsTimeIsKeptWhileAnOlderOneIsCancelled() {
        ManagedPool pool = open(LIMITED);
        Job blocker = occupy(pool);
        Future<?> older = pool.submit(NOTHING);
        advance(Duration.ofMinutes(40));
        Future<String> younger = pool.submit(() -> "ran");
        advance(Duration.ofMinutes(40));
        awaitCancelled(older);
        blocker.release();
        assertThat(resultOf(younger)).isEqualTo("ran");
    }

    @ParameterizedTest
    @EnumSource
    void aFutureThatIsOverdueWhenAWorkerReachesItNeverStarts(Route route) {
        ManagedPool pool = open(LIMITED);
        PoolView view = route.into(pool);
        Job blocker = held();
        view.execute(() -> {
            blocker.run();
            advance(TOO_LONG);
        });
        blocker.awaitStarted();
        Job late = quick();
        Future<?> future = view.submit(late);
        blocker.release();
        awaitCancelled(future);
        drain(pool);
        assertThat(late.runs()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aPlainTaskIsNeverDroppedSinceItMayBeADrainLoop(Route route) {
        ManagedPool pool = open(LIMITED);
        PoolView view = route.into(pool);
        Job blocker = occupy(view);
        List<Job> plain = executeMany(view, 3, this::quick);
        outwait(view);
        blocker.release();
        plain.forEach(Job::awaitFinished);
        assertThat(pool.stats().expiredCount()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aTaskWhoseWaiterCannotBeToldAndATimerOutlastTheTimeOut(Route route) {
        ManagedPool pool = open(LIMITED);
        PoolView view = route.into(pool);
        Job blocker = occupy(view);
        List<Future<String>> spared = List.of(
                CompletableFuture.supplyAsync(() -> "ran", view),
                new ExecutorCompletionService<String>(view).submit(() -> "ran"),
                view.schedule(() -> "ran", 0, SECONDS));
        outwait(view);
        blocker.release();
        assertThat(spared).extracting(Waits::resultOf).containsOnly("ran");
    }

    @ParameterizedTest
    @EnumSource
    void newcomersAreRefusedWhileTheOldestTaskIsOverdueAndNoLonger(Route route) {
        ManagedPool pool = open(LIMITED);
        PoolView view = route.into(pool);
        Job blocker = occupy(view);
        view.execute(NOTHING);
        advance(TOO_LONG);
        awaitShedding(pool);
        assertThatThrownBy(() -> view.submit(NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("queueTimeout");
        blocker.release();
        awaitIdle(pool);
        occupy(view);
        view.execute(NOTHING);
    }

    @On.EveryStore
    void everyQueueShedsThoughMoreUrgentWorkHidesTheOldestTask(Store store) {
        ManagedPool pool = open(store, "core=1 queue.capacity=100000 queueTimeout=1h");
        occupy(pool);
        pool.withPriority(-1).execute(NOTHING);
        advance(Duration.ofMinutes(40));
        executeMany(pool.withOwner("other").withPriority(1), 300, this::quick);
        advance(Duration.ofMinutes(40));
        awaitShedding(pool);
    }

    @Test
    void theCallerRunsANewcomerWhileTheOldestTaskIsOverdue() {
        ManagedPool pool = open(LIMITED + " policy=caller-runs");
        occupy(pool);
        pool.execute(NOTHING);
        advance(TOO_LONG);
        eventually(() -> assertThat(pool.submit(NOTHING).isDone()).isTrue());
        assertThat(pool.stats().rejectedCount(Outcome.RAN)).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"runs", "is removed", "is no longer overdue"})
    void aBlockedNewcomerGetsInOnceTheOverdueTask(String what) {
        ManagedPool pool = open(LIMITED);
        Job blocker = occupy(pool);
        Job overdue = quick();
        pool.execute(overdue);
        advance(TOO_LONG);
        awaitShedding(pool);
        change(pool, "policy=block policy.timeout=1d");
        Caller<Object> newcomer = Caller.running(() -> pool.execute(NOTHING)).awaitBlocked();
        switch (what) {
            case "runs" -> blocker.release();
            case "is removed" -> pool.remove(overdue);
            default -> change(pool, "queueTimeout=none");
        }
        newcomer.result();
    }

    @Test
    void aPoolWhoseOverdueTasksWereAllCancelledTakesNewcomers() {
        ManagedPool pool = open(LIMITED);
        occupy(pool);
        outwait(pool);
        eventually(() -> assertThatCode(() -> pool.execute(NOTHING)).doesNotThrowAnyException());
    }

    @Test
    void aTimerIsAcceptedWhileThePoolSheds() {
        ManagedPool pool = open(LIMITED);
        Job blocker = occupy(pool);
        pool.execute(NOTHING);
        advance(TOO_LONG);
        awaitShedding(pool);
        Future<String> timer = pool.schedule(() -> "ran", 0, SECONDS);
        blocker.release();
        assertThat(resultOf(timer)).isEqualTo("ran");
    }

    @Test
    void futuresThatExpireBehindAKeyFreeTheKeyAndTheirLease() {
        WiredPool pool = wire(LIMITED, Parts.none());
        Lease lease = pool.lease("consumer");
        Job blocker = occupy(pool);
        IntStream.range(0, 3).forEach(i -> lease.withKey("key").submit(NOTHING));
        advance(TOO_LONG);
        drain(lease);
        eventually(() -> assertThat(pool.stats().expiredCount()).isEqualTo(3));
        blocker.release();
        awaitIdle(pool);
        resultOf(pool.withKey("key").submit(NOTHING));
    }

    @Test
    void aDeadlineSurvivesAQueueSwapAndShutdown() {
        ManagedPool pool = open(LIMITED);
        occupy(pool);
        Future<?> late = pool.submit(NOTHING);
        change(pool, "queue=priority");
        pool.shutdown();
        advance(TOO_LONG);
        awaitCancelled(late);
    }

    @Test
    void aWorkerWhoseFirstTaskExpiresIsIdle() {
        ManagedPool pool = open(LIMITED, Parts.none().withThreadFactory(work -> {
            advance(TOO_LONG);
            return new Thread(work);
        }));
        awaitCancelled(pool.submit(NOTHING));
        awaitIdle(pool);
        assertThat(pool.stats().expiredCount()).isOne();
    }
}
