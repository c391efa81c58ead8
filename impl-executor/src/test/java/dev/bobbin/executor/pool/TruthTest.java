package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.advance;
import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.letPass;
import static dev.bobbin.executor.support.Waits.millisToRun;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.PoolView;
import dev.bobbin.api.Timing;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.FaultyQueue;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Route;
import dev.bobbin.executor.support.Trace;
import dev.bobbin.spi.Rejection;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings, messages and meters describe what is in force and what happened. */
class TruthTest extends PoolTest {
    private static final ThreadFactory OWN_THREADS = work -> new Thread(work, "own");

    private static String refusalOf(Executor pool) {
        Throwable refusal = catchThrowable(() -> pool.execute(NOTHING));
        assertThat(refusal).isInstanceOf(RejectedExecutionException.class);
        return refusal.getMessage();
    }

    private static void assertRefusesEdit(ManagedPool pool, String edit) {
        PoolConfig before = pool.config();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> change(pool, "keepAlive=7s " + edit))
                .withMessageContaining(edit.substring(0, edit.indexOf('=')));
        assertThat(pool.config()).isEqualTo(before);
    }

    @ParameterizedTest
    @EnumSource(names = {"QUEUE", "KEY", "LEASE"})
    void aFewLongRunsAmongTinyOnesAreInTheTotalAndTheMaximum(Route route) {
        ManagedPool pool = open("core=1 queue.capacity=unbounded");
        PoolView view = route.into(pool);
        Duration slow = Duration.ofMillis(100);
        long wall = millisToRun(() -> {
            IntStream.range(0, 100_000)
                    .forEach(i -> view.execute(i % 33_000 == 20_011 ? () -> letPass(slow) : NOTHING));
            drain(pool);
        });
        for (Timing runs : List.of(pool.stats().runTime(), pool.stats().recentRunTime())) {
            assertThat(runs.max().toMillis()).as("the maximum").isBetween(80L, wall);
            assertThat(runs.total().toMillis()).as("the total").isBetween(240L, 2 * wall);
        }
    }

    @Test
    void recentTimesForgetWhatIsOlderThanAMinute() {
        ManagedPool pool = open("core=1 timing=all");
        resultOf(pool.schedule(NOTHING, 0, SECONDS));
        awaitIdle(pool);
        assertThat(List.of(pool.stats().recentRunTime(), pool.stats().recentTimerLateness()))
                .allMatch(timing -> timing.count() == 1);
        advance(Duration.ofMinutes(3));
        PoolStats stats = pool.stats();
        assertThat(List.of(stats.recentRunTime(), stats.recentWaitTime(), stats.recentTimerLateness()))
                .allMatch(timing -> timing.count() == 0);
        assertThat(stats.runTime().count()).isOne();
    }

    @Test
    void aTimerThatStartsLateIsSeenAsLate() {
        ManagedPool pool = open("core=1");
        Job blocker = occupy(pool);
        Future<?> timer = pool.schedule(NOTHING, 1, HOURS);
        advance(Duration.ofHours(3));
        blocker.release();
        resultOf(timer);
        eventually(() ->
                assertThat(pool.stats().recentTimerLateness().max().toMinutes()).isBetween(110L, 130L));
    }

    @Test
    void aGivenQueuesOwnCapacityIsReported() {
        for (TaskQueue given : List.of(TaskQueues.fifo(7), TaskQueues.adapt(new ArrayBlockingQueue<>(7)))) {
            ManagedPool pool = open("core=1", Parts.none().withQueue(given));
            assertThat(List.of(pool.config().queueCapacity(), pool.stats().queueCapacity()))
                    .containsOnly(7);
            change(pool, "keepAlive=1s");
            occupy(pool);
            executeMany(pool, 7, this::quick);
            assertThat(refusalOf(pool)).contains("7").doesNotContain("4096");
        }
    }

    @Test
    void anEditOfAGivenQueuesCapacityIsRefusedAndTheQueueStays() {
        FaultyQueue given = new FaultyQueue(7);
        ManagedPool pool = open("core=1", Parts.none().withQueue(given));
        assertRefusesEdit(pool, "queue.capacity=100");
        occupy(pool);
        pool.execute(NOTHING);
        assertThat(given.size()).isOne();
    }

    @Test
    void anEditOfAGivenFactorysSettingsIsRefusedAndARenameKeepsIt() {
        ManagedPool pool = open("core=1", Parts.none().withThreadFactory(OWN_THREADS));
        assertRefusesEdit(pool, "factory.prefix=other");
        assertRefusesEdit(pool, "factory.daemon=true");
        change(pool, "name=renamed");
        assertThat(resultOf(pool.submit(Thread::currentThread)).getName()).isEqualTo("own");
    }

    @Test
    void aGivenPolicyAndPropagatorStayThroughOtherEdits() {
        ManagedPool pool =
                open("core=1", Parts.none().withPolicy(Rejection::runHere).withContext(List.of(new Baggage())));
        change(pool, "name=renamed queue=synchronous");
        Baggage.carry("caller");
        assertThat(resultOf(pool.submit(Baggage::current))).isEqualTo("caller");
        awaitIdle(pool);
        occupy(pool);
        assertThat(pool.submit(NOTHING).isDone()).isTrue();
    }

    @Test
    void anEditThatNamesAnotherQueueReplacesTheGivenOne() {
        ManagedPool pool = open("core=1", Parts.none().withQueue(TaskQueues.fifo(7)));
        change(pool, "queue=array queue.capacity=2");
        change(pool, "queue.capacity=3");
        occupy(pool);
        executeMany(pool, 3, this::quick);
        assertRejected(() -> pool.execute(NOTHING));
    }

    @Test
    void aWiredPoolFindsTheStockPartsThatItNames() {
        WiredPool pool = wire("core=1 queue=priority queue.capacity=2 policy=caller-runs", Parts.none());
        Trace trace = new Trace();
        Job blocker = occupy(pool);
        IntStream.of(1, 2, 3).forEach(priority -> pool.withPriority(priority).execute(trace.task(priority)));
        blocker.release();
        drain(pool);
        assertThat(trace.order()).containsExactly(3, 2, 1);
    }

    @Test
    void aPutFromOutsideIntoAnAdaptedQueueStrandsNoAcceptedTask() {
        Comparator<Runnable> byName = Comparator.comparing(Runnable::toString);
        for (BlockingQueue<Runnable> queue :
                List.<BlockingQueue<Runnable>>of(new LinkedBlockingQueue<>(), new PriorityBlockingQueue<>(4, byName))) {
            ManagedPool pool = open("core=1", Parts.none().withQueue(TaskQueues.adapt(queue)));
            Job blocker = occupy(pool);
            queue.add(quick());
            List<Job> accepted = executeMany(pool, 3, this::quick);
            blocker.release();
            accepted.forEach(Job::awaitFinished);
            drain(pool);
        }
    }

    @Test
    void aRefusalDoesNotCallIdleThreadsBusy() {
        ManagedPool pool = open("core=8 prestart=true queue.capacity=2");
        occupy(pool.withKey("key"));
        occupy(pool);
        executeMany(pool.withKey("key"), 2, this::quick);
        assertThat(refusalOf(pool.withKey("key")))
                .doesNotContain("8 threads are busy")
                .contains("key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a new policy", "an interrupt", "shutdown"})
    void aWaitForRoomThatIsCutShortDoesNotClaimToHaveTimedOut(String cause) {
        ManagedPool pool = open("core=1 queue=synchronous policy=block policy.timeout=1h");
        occupy(pool);
        Caller<String> waiter = Caller.calling(() -> refusalOf(pool)).awaitBlocked();
        switch (cause) {
            case "a new policy" -> change(pool, "policy=abort");
            case "an interrupt" -> waiter.interrupt();
            default -> pool.shutdown();
        }
        assertThat(waiter.result()).doesNotContain("within");
    }
}
