package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.advance;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.letPass;
import static dev.bobbin.executor.support.Waits.promptly;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolView;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Route;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Trace;
import dev.bobbin.executor.support.Waits;
import dev.bobbin.executor.support.Way;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Timers keep time behind a backlog, and one that is far off does not keep a pool from closing. */
class TimeKeepingTest extends PoolTest {
    private static final Duration PERIOD = Duration.ofMillis(1);

    private final Trace trace = new Trace();

    @ParameterizedTest
    @EnumSource(names = {"JDK_SCHEDULED", "SCHEDULED", "ARRAY", "PRIORITY", "FAIR", "LEASE", "KEY_VIEW"})
    void aFixedRateHoldsBehindASteadyBacklog(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        AtomicInteger ticks = new AtomicInteger();
        pool.scheduleAtFixedRate(ticks::incrementAndGet, 0, PERIOD.toNanos(), NANOSECONDS);
        Queue<Future<?>> backlog = new ArrayDeque<>();
        for (int i = 0; i < 100; i++) {
            backlog.add(pool.submit(() -> letPass(PERIOD.multipliedBy(2))));
            if (backlog.size() > 20) {
                resultOf(backlog.remove());
            }
        }
        backlog.forEach(Waits::resultOf);
        // At least 160 periods had passed when the last task was submitted, and their runs were ahead of it.
        assertThat(ticks.get()).isGreaterThan(120);
    }

    @On.EveryStore
    void theRunsThatAreOverdueGoAheadOfLaterTasks(Store store) {
        ManagedPool pool = open(store, "core=1");
        Job blocker = occupy(pool);
        pool.scheduleAtFixedRate(trace.task("tick"), 1, 1, HOURS);
        advance(Duration.ofMinutes(200));
        eventually(() -> assertThat(pool.stats().timerCount()).isZero());
        Future<?> later = pool.submit(trace.task("later"));
        blocker.release();
        resultOf(later);
        assertThat(trace.order()).containsExactly("tick", "tick", "tick", "later");
    }

    @Test
    void timersThatFallDueBehindABusyWorkerRunInTheOrderOfTheirTimes() {
        ManagedPool pool = open("core=1 queue.capacity=1");
        Job blocker = occupy(pool);
        pool.scheduleAtFixedRate(trace.task("hourly"), 60, 60, MINUTES);
        Future<?> last = pool.schedule(trace.task(150), 150, MINUTES);
        pool.schedule(trace.task(90), 90, MINUTES);
        advance(Duration.ofMinutes(160));
        blocker.release();
        resultOf(last);
        assertThat(trace.order()).containsExactly("hourly", 90, "hourly", 150);
    }

    @ParameterizedTest(name = "of a lease {0}")
    @ValueSource(booleans = {false, true})
    void closeCancelsTheTimersDueAfterStopTimeoutAndWaitsForTheOthers(boolean leased) {
        WiredPool whole = wire("core=1 stopTimeout=1h", Parts.none());
        ThreadPool pool = leased ? whole.lease("consumer") : whole;
        Future<String> near = pool.schedule(() -> "ran", 30, MINUTES);
        List<Future<?>> far =
                List.of(pool.schedule(NOTHING, 2, HOURS), pool.withKey(1).schedule(NOTHING, 1, DAYS));
        Caller<Object> closer = Caller.running(pool::close);
        far.forEach(Waits::awaitCancelled);
        closer.awaitBlocked();
        advance(Duration.ofMinutes(30));
        closer.result();
        assertThat(resultOf(near)).isEqualTo("ran");
    }

    @Test
    void closingALeaseSparesOtherPeoplesTimers() {
        WiredPool pool = wire("core=1", Parts.none());
        Future<?> timer = pool.schedule(NOTHING, 1, DAYS);
        promptly(pool.lease("consumer")::close);
        assertThat(timer.isDone()).isFalse();
    }

    @Test
    void shutdownKeepsAFarTimerUntilItIsCancelledByItsDelay() {
        ManagedPool pool = open("core=1");
        Future<?> near = pool.schedule(NOTHING, 1, HOURS);
        Future<?> far = pool.schedule(NOTHING, 1, DAYS);
        pool.shutdown();
        pool.cancelTimersDueAfter(Duration.ofHours(2));
        assertThat(List.of(near, far)).extracting(Future::isCancelled).containsExactly(false, true);
        advance(Duration.ofHours(1));
        resultOf(near);
        awaitTerminated(pool);
    }

    @Test
    void aTimerIsNotRunBeforeItsTimeThoughALaterLookRunsAnother() {
        ManagedPool pool = open("core=1");
        Future<?> later = pool.schedule(NOTHING, 61, MINUTES);
        Future<?> sooner = pool.schedule(NOTHING, 1, MINUTES);
        advance(Duration.ofMinutes(30));
        resultOf(sooner);
        resultOf(pool.submit(NOTHING));
        assertThat(later.isDone()).isFalse();
        advance(Duration.ofMinutes(31));
        resultOf(later);
    }

    @ParameterizedTest
    @EnumSource(names = {"KEY", "LIMITED_OWNER", "EVERYTHING"})
    void aDueTimerWaitsForItsLaneAndHoldsUpNoOtherTimer(Route route) {
        ManagedPool pool = open("core=2 queue.capacity=1");
        PoolView view = route.into(pool);
        Job blocker = occupy(view);
        view.execute(NOTHING);
        Future<?> inLane = view.schedule(NOTHING, 0, SECONDS);
        resultOf(pool.schedule(NOTHING, 1, MILLISECONDS));
        assertThat(inLane.isDone()).isFalse();
        blocker.release();
        resultOf(inLane);
    }

    @ParameterizedTest
    @EnumSource(names = {"KEY", "LIMITED_OWNER", "EVERYTHING"})
    void aTimerHoldsItsLaneOnlyWhileItRuns(Route route) {
        PoolView view = route.into(open("core=2"));
        Job tick = quick();
        view.scheduleAtFixedRate(tick, 0, 1, HOURS);
        tick.awaitFinished();
        resultOf(view.submit(NOTHING));
        advance(Duration.ofHours(1));
        eventually(() -> assertThat(tick.runs()).isEqualTo(2));
    }
}
