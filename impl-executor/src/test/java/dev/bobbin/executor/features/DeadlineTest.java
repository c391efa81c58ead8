package dev.bobbin.executor.features;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.letPass;
import static dev.bobbin.executor.support.Waits.millisToRun;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Events;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Waits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** {@code queueTimeout} visibly drops a task that waited too long, and {@code runTimeout} interrupts a long run. */
class DeadlineTest extends PoolTest {
    /** Takes the pool's one thread before the deadline applies, so that a slow start cannot count against it. */
    private Job occupyThenLimitWaits(ManagedPool pool) {
        Job blocker = occupy(pool);
        change(pool, "queueTimeout=20ms");
        return blocker;
    }

    @On.EveryStore
    void aTaskThatWaitsTooLongIsDroppedThoughNoWorkerReachesIt(Store store) {
        ManagedPool pool = open(store, "core=1");
        Events events = Events.of(pool);
        Job blocker = occupyThenLimitWaits(pool);
        Job late = quick();
        assertThat(millisToRun(() -> {
                    pool.execute(late);
                    assertThatThrownBy(() -> pool.submit(late).get()).isInstanceOf(CancellationException.class);
                }))
                .isGreaterThanOrEqualTo(20);
        blocker.release();
        drain(pool);
        eventually(() -> assertThat(events.dropped).hasSize(2).contains(late));
        assertThat(pool.stats().expiredCount()).isEqualTo(2);
        assertThat(late.runs()).isZero();
    }

    @Test
    void aTaskWhoseWaiterCannotBeToldAndATimerOutlastTheTimeOut() {
        ManagedPool pool = open("core=1");
        Job blocker = occupyThenLimitWaits(pool);
        List<Future<String>> spared = List.of(
                CompletableFuture.supplyAsync(() -> "ran", pool),
                new ExecutorCompletionService<String>(pool).submit(() -> "ran"),
                pool.schedule(() -> "ran", 0, SECONDS));
        pool.execute(NOTHING);
        eventually(() -> assertThat(pool.stats().expiredCount()).isOne());
        blocker.release();
        assertThat(spared).extracting(Waits::resultOf).containsOnly("ran");
    }

    @Test
    void tasksThatExpireBehindAKeyFreeTheKeyAndTheirLease() {
        WiredPool pool = wire("core=1", Parts.none());
        Lease lease = pool.lease("consumer");
        Job blocker = occupyThenLimitWaits(pool);
        executeMany(lease.withKey("key"), 3, this::quick);
        drain(lease);
        assertThat(pool.stats().expiredCount()).isEqualTo(3);
        pool.reconfigure(config("core=1"));
        blocker.release();
        resultOf(pool.withKey("key").submit(NOTHING));
    }

    @Test
    void aDeadlineSurvivesAQueueSwapAndShutdown() {
        ManagedPool pool = open("core=1");
        occupyThenLimitWaits(pool);
        Future<?> late = pool.submit(NOTHING);
        change(pool, "queue=priority");
        pool.shutdown();
        eventually(() -> assertThat(late.isCancelled()).isTrue());
    }

    @Test
    void aWorkerWhoseFirstTaskExpiresIsIdle() {
        ManagedPool pool = open("core=1 queueTimeout=1ms", Parts.none().withThreadFactory(work -> {
            letPass(Duration.ofMillis(2));
            return new Thread(work);
        }));
        pool.execute(NOTHING);
        awaitIdle(pool);
        assertThat(pool.stats().expiredCount()).isOne();
    }

    @Test
    void aLongRunIsInterruptedOnceAndTheNextTaskIsNot() {
        ManagedPool pool = open("core=1 runTimeout=20ms");
        Job slow = held().outlastingInterrupts();
        assertThat(millisToRun(() -> {
                    pool.execute(slow);
                    slow.awaitInterrupted();
                }))
                .isGreaterThanOrEqualTo(20);
        letPass(Duration.ofMillis(30));
        assertThat(pool.stats().overrunCount()).isOne();
        change(pool, "runTimeout=1h");
        Future<Boolean> next = pool.submit(Thread::interrupted);
        slow.release();
        assertThat(resultOf(next)).isFalse();
    }

    @Test
    void aLongRunIsFoundAmongManyShortOnesAndAfterAnIdleSpell() {
        ManagedPool pool = open("core=1 runTimeout=10ms queue.capacity=unbounded");
        IntStream.range(0, 50_000).forEach(i -> pool.execute(NOTHING));
        occupy(pool).awaitInterrupted();
        letPass(Duration.ofMillis(300));
        occupy(pool).awaitInterrupted();
    }

    @Test
    void aNewRunTimeOutReachesATaskThatIsRunningAlready() {
        ManagedPool pool = open("core=1");
        Job slow = occupy(pool);
        change(pool, "runTimeout=5ms");
        slow.awaitInterrupted();
    }

    @Test
    void theTimeInTheQueueDoesNotCountAsRunning() {
        ManagedPool pool = open("core=1");
        Job blocker = occupy(pool);
        Job next = held();
        pool.execute(next);
        letPass(Duration.ofMillis(30));
        assertThat(millisToRun(() -> {
                    blocker.release();
                    next.awaitStarted();
                    change(pool, "runTimeout=25ms");
                    next.awaitInterrupted();
                }))
                .isGreaterThanOrEqualTo(25);
    }
}
