package dev.bobbin.executor.contract;

import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Way;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What one-shot timers promise. */
class TimerTest extends PoolTest {
    @On.SchedulingWays
    void aTimerNeverFiresEarly(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        long start = System.nanoTime();
        ScheduledFuture<Long> timer = pool.schedule(System::nanoTime, 12, MILLISECONDS);
        assertThat(resultOf(timer) - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(12));
        assertThat(timer.getDelay(NANOSECONDS)).isNotPositive();
    }

    @On.SchedulingWays
    void aDelayOfZeroOrLessMeansNow(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        for (long delay : new long[] {0, -1, Long.MIN_VALUE}) {
            assertThat(resultOf(pool.schedule(NOTHING, delay, DAYS))).isNull();
        }
    }

    @On.SchedulingWays
    void theLongestDelayNeitherFiresNorHoldsUpOthers(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        ScheduledFuture<?> soon = pool.schedule(NOTHING, 1, MILLISECONDS);
        ScheduledFuture<?> never = pool.schedule(NOTHING, Long.MAX_VALUE, DAYS);
        resultOf(soon);
        resultOf(pool.schedule(NOTHING, 1, MILLISECONDS));
        assertThat(never.isDone()).isFalse();
        assertThat(never.getDelay(DAYS)).isGreaterThan(100 * 365);
        assertThat(never.compareTo(soon)).isPositive();
    }

    @On.SchedulingWays
    void timersCompareByWhenTheyAreDue(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        Delayed later = pool.schedule(NOTHING, 2, HOURS);
        Delayed sooner = pool.schedule(NOTHING, 1, HOURS);
        Delayed foreign = scheduler(Way.JDK_SCHEDULED).schedule(NOTHING, 90, MINUTES);
        List<Delayed> timers = new ArrayList<>(List.of(later, foreign, sooner, later));
        Collections.sort(timers);
        assertThat(timers).containsExactly(sooner, foreign, later, later);
        assertThat(sooner.getDelay(MINUTES)).isBetween(55L, 60L);
    }

    @On.SchedulingWays
    void aTimersFailureIsInItsFuture(Way way) {
        Planned failure = new Planned();
        assertThat(failureOf(scheduler(way).schedule(failure.asCallable(), 1, MILLISECONDS)))
                .isSameAs(failure);
    }

    @On.SchedulingWays
    void aRunningTimerCanBeInterrupted(Way way) {
        Job job = held();
        ScheduledFuture<?> timer = scheduler(way).schedule(job, 1, MILLISECONDS);
        job.awaitStarted();
        assertThat(timer.cancel(true)).isTrue();
        job.awaitInterrupted();
    }

    @On.SchedulingWays
    void aTimerSaysWhetherItIsPeriodic(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        assertThat(Stream.of(
                                pool.schedule(NOTHING, 1, DAYS),
                                pool.scheduleAtFixedRate(NOTHING, 1, 1, DAYS),
                                pool.scheduleWithFixedDelay(NOTHING, 1, 1, DAYS))
                        .map(timer -> ((RunnableScheduledFuture<?>) timer).isPeriodic()))
                .containsExactly(false, true, true);
    }

    @On.SchedulingWays
    void nullsAreRefused(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        assertThatNullPointerException().isThrownBy(() -> pool.schedule((Runnable) null, 1, DAYS));
        assertThatNullPointerException().isThrownBy(() -> pool.schedule((Callable<?>) null, 1, DAYS));
        assertThatNullPointerException().isThrownBy(() -> pool.schedule(NOTHING, 1, null));
        assertThatNullPointerException().isThrownBy(() -> pool.schedule(() -> 1, 0, null));
        pool.shutdown();
        assertThat(pool.isTerminated()).isTrue();
    }

    @On.SchedulingWays
    void timersAreRejectedAfterShutdown(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        occupy(pool);
        pool.shutdown();
        assertRejected(() -> pool.schedule(NOTHING, 0, DAYS));
        assertRejected(() -> pool.schedule(() -> 1, 1, DAYS));
        assertRejected(() -> pool.scheduleAtFixedRate(NOTHING, 1, 1, DAYS));
        assertRejected(() -> pool.scheduleWithFixedDelay(NOTHING, 1, 1, DAYS));
    }

    @On.SchedulingWays
    void shutdownKeepsAOneShotTimer(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        ScheduledFuture<String> timer = pool.schedule(() -> "fired", 12, MILLISECONDS);
        drain(pool);
        assertThat(timer.isDone()).isTrue();
        assertThat(resultOf(timer)).isEqualTo("fired");
    }

    @On.SchedulingWays
    void aCancelledTimerDoesNotDelayTermination(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        assertThat(pool.schedule(NOTHING, 1, DAYS).cancel(false)).isTrue();
        drain(pool);
    }

    @On.SchedulingWays
    void shutdownNowHandsBackEveryTimerUncancelled(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        List<Future<?>> timers =
                List.of(pool.schedule(NOTHING, 1, DAYS), pool.scheduleAtFixedRate(NOTHING, 1, 1, DAYS));
        assertThat(List.<Object>copyOf(pool.shutdownNow())).containsExactlyInAnyOrderElementsOf(timers);
        awaitTerminated(pool);
        assertThat(timers).noneMatch(Future::isDone);
    }

    @ParameterizedTest(name = "{0}")
    @EnumSource(names = {"JDK_SCHEDULED", "SINGLE", "SCHEDULED", "ARRAY", "PRIORITY", "LEASE"})
    void timersWithTheSameDelayFireInOrder(Way way) {
        ScheduledExecutorService pool = scheduler(way);
        List<Integer> order = new ArrayList<>();
        IntStream.range(0, 200).forEach(i -> pool.schedule(() -> order.add(i), 3, MILLISECONDS));
        drain(pool);
        assertThat(order).hasSize(200).isSorted();
    }
}
