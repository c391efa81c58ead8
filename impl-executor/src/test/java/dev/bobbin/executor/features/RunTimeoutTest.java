package dev.bobbin.executor.features;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Waits.advance;
import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.millisToRun;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Route;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code runTimeout} interrupts a long run. */
class RunTimeoutTest extends PoolTest {
    private static final Duration OVER_AN_HOUR = Duration.ofMinutes(61);

    /** The pool may first see a run some time after its start, so the clock moves until it has acted. */
    private static void advanceUntilInterrupted(Job job) {
        eventually(() -> {
            advance(Duration.ofMinutes(10));
            assertThat(job.wasInterrupted()).isTrue();
        });
    }

    @Test
    void aLongRunIsInterruptedOnceAndTheNextTaskIsNot() {
        ManagedPool pool = open("core=2 runTimeout=1h");
        Job slow = occupy(pool).outlastingInterrupts();
        advanceUntilInterrupted(slow);
        Job marker = occupy(pool).outlastingInterrupts();
        advanceUntilInterrupted(marker);
        eventually(() -> assertThat(pool.stats().overrunCount()).isEqualTo(2));
        Future<Boolean> next = pool.submit(Thread::interrupted);
        slow.release();
        assertThat(resultOf(next)).isFalse();
        assertThat(pool.stats().overrunCount()).isEqualTo(2);
    }

    @Test
    void itNeverActsEarly() {
        ManagedPool pool = open("core=1 runTimeout=20ms");
        assertThat(millisToRun(() -> occupy(pool).awaitInterrupted())).isGreaterThanOrEqualTo(20);
    }

    @Test
    void aLongRunIsFoundAmongManyShortOnesAndAfterAnIdleSpell() {
        ManagedPool pool = open("core=1 runTimeout=10ms queue.capacity=unbounded");
        IntStream.range(0, 50_000).forEach(i -> pool.execute(NOTHING));
        occupy(pool).awaitInterrupted();
        awaitIdle(pool);
        advance(OVER_AN_HOUR);
        occupy(pool).awaitInterrupted();
    }

    @Test
    void aNewRunTimeOutReachesATaskThatIsRunningAlready() {
        ManagedPool pool = open("core=1");
        Job slow = occupy(pool);
        change(pool, "runTimeout=5ms");
        slow.awaitInterrupted();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "core=2 max=2 sizing=adaptive",
                "core=1 max=2 sizing=adaptive",
                "core=2 queueTimeout=1h",
                "core=2 runTimeout=1h",
                "core=2 factory.daemon=true"
            })
    void itActsWhateverWasInForceBefore(String before) {
        ManagedPool pool = open(before);
        for (int round = 0; round < 2; round++) {
            resultOf(pool.submit(NOTHING));
            change(pool, "runTimeout=5ms");
            occupy(pool).awaitInterrupted();
            pool.reconfigure(config(before));
        }
    }

    @ParameterizedTest
    @EnumSource
    void itReachesATaskThatCameAnyWayAndAfterShutdown(Route route) {
        ManagedPool pool = open("core=1 runTimeout=1h");
        Job slow = occupy(route.into(pool));
        pool.shutdown();
        advanceUntilInterrupted(slow);
    }

    @Test
    void theTimeInTheQueueDoesNotCountAsRunning() {
        ManagedPool pool = open("core=2");
        Job blocker = occupy(pool.withKey("key"));
        Job next = held();
        pool.withKey("key").execute(next);
        advance(OVER_AN_HOUR);
        blocker.release();
        next.awaitStarted();
        change(pool, "runTimeout=1h");
        ScheduledFuture<?> marker = pool.schedule(NOTHING, 30, MINUTES);
        advance(Duration.ofMinutes(30));
        resultOf(marker);
        assertThat(next.finish().wasInterrupted()).isFalse();
    }
}
