package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.letPass;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.RunState;
import dev.bobbin.executor.support.Events;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Waits;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How timers share a pool with its other tasks. */
class TimersInThePoolTest extends PoolTest {
    private static List<String> threadsNamed(String part) {
        return Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.contains(part))
                .toList();
    }

    @Test
    void timersCostNoThreadBeforeTheFirstOrAfterTheLast() {
        ManagedPool pool = open("name=thrifty core=1");
        resultOf(pool.submit(NOTHING));
        assertThat(threadsNamed("thrifty")).containsExactly("thrifty-1");
        pool.schedule(NOTHING, 1, DAYS).cancel(false);
        drain(pool);
        eventually(() -> assertThat(threadsNamed("thrifty")).isEmpty());
    }

    @Test
    void aTimerRunsOnAWorker() {
        assertThat(resultOf(open("core=1").schedule(Thread::currentThread, 1, MILLISECONDS))
                        .getName())
                .isEqualTo("tested-1");
    }

    @Test
    void timersCountAsTasksButNotAsWaiting() {
        ManagedPool pool = open("core=1 queue.capacity=1");
        IntStream.range(0, 3).forEach(i -> pool.schedule(NOTHING, 1, DAYS));
        assertThat(pool.stats())
                .extracting(PoolStats::taskCount, PoolStats::timerCount, PoolStats::queueSize)
                .containsExactly(3L, 3, 0);
    }

    @Test
    void aPendingTimerKeepsOneThreadAliveAndNoLonger() {
        ManagedPool pool = open("core=3 prestart=true coreTimeout=true keepAlive=2ms");
        Future<?> timer = pool.schedule(NOTHING, 1, DAYS);
        eventually(() -> assertThat(pool.activity().workers()).hasSize(1));
        letPass(Duration.ofMillis(20));
        assertThat(pool.activity().workers()).hasSize(1);
        timer.cancel(false);
        awaitPoolSize(pool, 0);
    }

    @Test
    void cancellingTheLastTimerAfterShutdownTerminatesThePool() {
        ManagedPool pool = open("core=1");
        Future<?> timer = pool.schedule(NOTHING, 1, DAYS);
        pool.shutdown();
        assertThat(pool.runState()).isEqualTo(RunState.SHUTDOWN);
        timer.cancel(false);
        awaitTerminated(pool);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "queue.capacity=1",
                "queue=array queue.capacity=1",
                "queue=priority queue.capacity=1",
                "queue=synchronous"
            })
    void aDueTimerInAFullPoolIsNeitherRejectedNorEvicted(String queue) {
        ManagedPool pool = open("core=1 policy=discard-oldest " + queue);
        Job blocker = occupy(pool);
        pool.execute(NOTHING);
        List<Future<Integer>> timers = IntStream.range(0, 3)
                .<Future<Integer>>mapToObj(i -> pool.schedule(() -> i, i, MILLISECONDS))
                .toList();
        eventually(() -> assertThat(pool.stats().timerCount()).isZero());
        IntStream.range(0, 5).forEach(i -> mayBeRejected(() -> pool.execute(NOTHING)));
        blocker.release();
        assertThat(timers).extracting(Waits::resultOf).containsExactly(0, 1, 2);
    }

    @Test
    void aDueTimerThatDoesNotFitIsNotStarvedByUrgentWork() {
        ManagedPool pool = open("core=1 queue=priority queue.capacity=2");
        Job blocker = occupy(pool);
        executeMany(pool.withPriority(9), 2, this::held);
        Future<?> timer = pool.schedule(NOTHING, 0, SECONDS);
        blocker.release();
        resultOf(timer);
    }

    @ParameterizedTest
    @ValueSource(strings = {"core=3", "preset=cached", "core=1 max=3 growth=eager"})
    void timersThatAreDueTogetherRunTogether(String shape) {
        ManagedPool pool = open(shape);
        List<Job> jobs = List.of(held(), held(), held());
        jobs.forEach(job -> pool.schedule(job, 2, MILLISECONDS));
        jobs.forEach(Job::awaitStarted);
    }

    @Test
    void aPeriodicTaskThatThrowsIsReportedOnce() {
        ManagedPool pool = open("core=1");
        Events events = Events.of(pool);
        Planned failure = new Planned();
        Iterator<Runnable> runs = List.of(NOTHING, failure.asRunnable()).iterator();
        failureOf(pool.scheduleAtFixedRate(() -> runs.next().run(), 0, 1, MILLISECONDS));
        drain(pool);
        assertThat(reports.failures()).containsExactly(failure);
        assertThat(events.failures).containsExactly(failure);
        assertThat(pool.stats())
                .extracting(PoolStats::completedCount, PoolStats::failedCount)
                .containsExactly(2L, 1L);
    }
}
