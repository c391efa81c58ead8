package dev.bobbin.executor.contract;

import static dev.bobbin.executor.support.Waits.await;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.letPass;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Way;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What fixed-rate and fixed-delay timers promise. */
class PeriodicTimerTest extends PoolTest {
    private static final long PERIOD = MILLISECONDS.toNanos(3);

    @On.SchedulingWays
    void aFixedRateRunIsNeverAheadOfItsSlot(Way way) {
        List<Long> starts = new CopyOnWriteArrayList<>();
        long origin = System.nanoTime();
        scheduler(way).scheduleAtFixedRate(() -> starts.add(System.nanoTime()), PERIOD, PERIOD, NANOSECONDS);
        eventually(() -> assertThat(starts.size()).isGreaterThan(3));
        IntStream.range(0, 4)
                .forEach(run -> assertThat(starts.get(run) - origin).isGreaterThanOrEqualTo((run + 1) * PERIOD));
    }

    @On.SchedulingWays
    void aFixedRateCountsFromTheSlotAndNotFromTheRun(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        Job job = held();
        ScheduledFuture<?> timer = pool.scheduleAtFixedRate(job, 0, 1, HOURS);
        long scheduled = System.nanoTime();
        job.awaitStarted();
        letPass(Duration.ofNanos(PERIOD));
        long sinceSlot = System.nanoTime() - scheduled;
        job.release();
        eventually(() -> assertThat(timer.getDelay(NANOSECONDS)).isPositive());
        assertThat(timer.getDelay(NANOSECONDS)).isLessThanOrEqualTo(HOURS.toNanos(1) - sinceSlot);
    }

    @On.SchedulingWays
    void aFixedDelayCountsFromTheEndOfTheRun(Way way) {
        List<Long> marks = new CopyOnWriteArrayList<>();
        Runnable slow = () -> {
            marks.add(System.nanoTime());
            letPass(Duration.ofNanos(PERIOD));
            marks.add(System.nanoTime());
        };
        scheduler(way).scheduleWithFixedDelay(slow, 0, PERIOD, NANOSECONDS);
        eventually(() -> assertThat(marks.size()).isGreaterThan(4));
        assertThat(marks.get(2) - marks.get(1)).isGreaterThanOrEqualTo(PERIOD);
        assertThat(marks.get(4) - marks.get(3)).isGreaterThanOrEqualTo(PERIOD);
    }

    @On.SchedulingWays
    void runsOfOneTimerNeverOverlap(Way way) {
        AtomicInteger inside = new AtomicInteger();
        CountDownLatch runs = new CountDownLatch(30);
        Runnable alone = () -> {
            assertThat(inside.incrementAndGet()).isOne();
            letPass(Duration.ofNanos(50_000));
            inside.decrementAndGet();
            runs.countDown();
        };
        ScheduledFuture<?> timer =
                ((ScheduledExecutorService) open(way, 3)).scheduleAtFixedRate(alone, 0, 1, NANOSECONDS);
        await(runs);
        assertThat(timer.isDone()).isFalse();
    }

    @On.SchedulingWays
    void aRunThatThrowsIsTheLast(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        Planned failure = new Planned();
        AtomicInteger runs = new AtomicInteger();
        Runnable failsSecondTime = () -> {
            if (runs.incrementAndGet() == 2) {
                throw failure;
            }
        };
        ScheduledFuture<?> timer = pool.scheduleAtFixedRate(failsSecondTime, 0, 1, MILLISECONDS);
        assertThat(failureOf(timer)).isSameAs(failure);
        resultOf(pool.schedule(NOTHING, 3, MILLISECONDS));
        assertThat(runs).hasValue(2);
        assertThat(timer.isCancelled()).isFalse();
    }

    @On.SchedulingWays
    void cancelledDuringARunATimerDoesNotRunAgain(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        Job job = held();
        ScheduledFuture<?> timer = pool.scheduleWithFixedDelay(job, 0, 1, NANOSECONDS);
        job.awaitStarted();
        assertThat(timer.cancel(false)).isTrue();
        job.finish();
        resultOf(pool.schedule(NOTHING, 2, MILLISECONDS));
        assertThat(job.runs()).isOne();
        assertThatThrownBy(timer::get).isInstanceOf(CancellationException.class);
    }

    @On.SchedulingWays
    void shutdownCancelsAWaitingPeriodicTimer(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        List<Future<?>> timers = List.of(
                pool.scheduleAtFixedRate(NOTHING, 1, 1, DAYS), pool.scheduleWithFixedDelay(NOTHING, 1, 1, DAYS));
        pool.shutdown();
        assertThat(timers).allMatch(Future::isCancelled);
        awaitTerminated(pool);
    }

    @On.SchedulingWays
    void shutdownLetsARunFinishAndThenCancelsItsTimer(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        Job job = held();
        ScheduledFuture<?> timer = pool.scheduleAtFixedRate(job, 0, 1, NANOSECONDS);
        job.awaitStarted();
        pool.shutdown();
        assertThat(job.finish().wasInterrupted()).isFalse();
        awaitTerminated(pool);
        assertThat(timer.isCancelled()).isTrue();
        assertThat(job.runs()).isOne();
    }

    @On.SchedulingWays
    void shutdownNowInterruptsARunAndItsTimerEndsCancelled(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        Job job = held();
        ScheduledFuture<?> timer = pool.scheduleAtFixedRate(job, 0, 1, NANOSECONDS);
        job.awaitStarted();
        assertThat(pool.shutdownNow()).isEmpty();
        job.awaitInterrupted();
        awaitTerminated(pool);
        assertThat(timer.isCancelled()).isTrue();
    }

    @ParameterizedTest(name = "{0}")
    @EnumSource(names = {"JDK_SCHEDULED", "SCHEDULED", "PRIORITY", "LEASE"})
    void shutdownCancelsAPeriodicTimerThatIsDueButHasNoThread(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        Job blocker = occupy(pool);
        Job job = quick();
        ScheduledFuture<?> timer = pool.scheduleAtFixedRate(job, 0, 1, NANOSECONDS);
        letPass(Duration.ofNanos(PERIOD));
        pool.shutdown();
        assertThat(timer.isCancelled()).isTrue();
        blocker.release();
        awaitTerminated(pool);
        assertThat(job.runs()).isZero();
    }

    @On.SchedulingWays
    void theLongestPeriodDoesNotWrapAround(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        Job byRate = quick();
        Job byDelay = quick();
        pool.scheduleAtFixedRate(byRate, Long.MIN_VALUE, Long.MAX_VALUE, DAYS);
        pool.scheduleWithFixedDelay(byDelay, -1, Long.MAX_VALUE, NANOSECONDS);
        byRate.awaitFinished();
        byDelay.awaitFinished();
        resultOf(pool.schedule(NOTHING, 3, MILLISECONDS));
        assertThat(List.of(byRate, byDelay)).allMatch(job -> job.runs() == 1);
    }

    @ParameterizedTest(name = "{0}")
    @EnumSource(names = {"SINGLE", "PRIORITY", "LEASE"})
    void aTimerThatIsAlwaysDueLeavesRoomForOtherTasks(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        Job job = quick();
        pool.scheduleAtFixedRate(job, 0, 1, NANOSECONDS);
        job.awaitFinished();
        assertThat(resultOf(pool.submit(() -> "ran"))).isEqualTo("ran");
    }

    @On.SchedulingWays
    void badArgumentsAreRefused(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        for (long period : new long[] {0, -1, Long.MIN_VALUE}) {
            assertThatIllegalArgumentException().isThrownBy(() -> pool.scheduleAtFixedRate(NOTHING, 1, period, DAYS));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> pool.scheduleWithFixedDelay(NOTHING, 1, period, DAYS));
        }
        assertThatNullPointerException().isThrownBy(() -> pool.scheduleAtFixedRate(null, 1, 1, DAYS));
        assertThatNullPointerException().isThrownBy(() -> pool.scheduleAtFixedRate(NOTHING, 1, 1, null));
        assertThatNullPointerException().isThrownBy(() -> pool.scheduleWithFixedDelay(null, 1, 1, DAYS));
        assertThatNullPointerException().isThrownBy(() -> pool.scheduleWithFixedDelay(NOTHING, 1, 1, null));
    }
}
