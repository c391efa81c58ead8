package dev.bobbin.executor.contract;

import static dev.bobbin.executor.support.Waits.awaitParked;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.millisToRun;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Way;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code shutdown}, {@code shutdownNow} and {@code awaitTermination} promise. */
class ShutdownTest extends PoolTest {
    @On.EveryWay
    void aNewPoolIsRunning(Way way) throws InterruptedException {
        ExecutorService pool = open(way);
        assertThat(pool.isShutdown()).isFalse();
        assertThat(pool.isTerminated()).isFalse();
        assertThat(pool.awaitTermination(0, SECONDS)).isFalse();
    }

    @On.EveryWay
    void aPoolWithoutWorkersTerminatesInsideShutdown(Way way) {
        ExecutorService gently = open(way);
        ExecutorService abruptly = open(way);
        gently.shutdown();
        assertThat(abruptly.shutdownNow()).isEmpty();
        assertThat(List.of(gently, abruptly)).allMatch(pool -> pool.isShutdown() && pool.isTerminated());
    }

    @On.EveryWay
    void shutdownFinishesWhatWasAcceptedAndInterruptsNothing(Way way) {
        ExecutorService pool = open(way);
        Job running = occupy(pool);
        List<Job> others = executeMany(pool, 5, this::quick);
        pool.shutdown();
        assertThat(pool.isShutdown()).isTrue();
        assertThat(pool.isTerminated()).isFalse();
        running.release();
        awaitTerminated(pool);
        assertThat(running.wasInterrupted()).isFalse();
        assertThat(others).allMatch(job -> job.runs() == 1 && !job.wasInterrupted());
    }

    @On.EveryWay
    void newTasksAreRejectedFromShutdownOn(Way way) {
        ExecutorService pool = open(way);
        Job running = occupy(pool);
        Job late = quick();
        pool.shutdown();
        assertRejected(() -> pool.execute(late));
        assertRejected(() -> pool.submit(late));
        running.release();
        awaitTerminated(pool);
        assertRejected(() -> pool.submit(late.asCallable()));
        assertThat(late.runs()).isZero();
    }

    @On.EveryWay
    void shutdownDoesNotWaitForKeepAlive(Way way) {
        ExecutorService pool = open(way, 2);
        Thread worker = resultOf(pool.submit(Thread::currentThread));
        awaitParked(worker);
        drain(pool);
    }

    @On.EveryWay
    void shutdownNowInterruptsAndWaitsForTheRunningTask(Way way) {
        ExecutorService pool = open(way);
        Job running = occupy(pool).outlastingInterrupts();
        assertThat(pool.shutdownNow()).isEmpty();
        running.awaitInterrupted();
        assertThat(pool.isShutdown()).isTrue();
        assertThat(pool.isTerminated()).isFalse();
        running.release();
        awaitTerminated(pool);
    }

    @On.QueueingWays
    void shutdownNowHandsBackTheWaitingFuturesUncancelled(Way way) {
        ExecutorService pool = open(way);
        occupy(pool);
        Future<String> first = pool.submit(() -> "first");
        Future<String> second = pool.submit(() -> "second");
        List<Runnable> unstarted = pool.shutdownNow();
        awaitTerminated(pool);
        assertThat(List.<Object>copyOf(unstarted)).containsExactly(first, second);
        assertThat(List.of(first, second)).noneMatch(Future::isDone);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("dev.bobbin.executor.support.Way#queueingUnwrapped")
    void shutdownNowHandsBackTheVeryObjectsStillFitToRun(Way way) {
        ExecutorService pool = open(way);
        occupy(pool);
        List<Job> waiting = executeMany(pool, 3, this::quick);
        Future<String> future = pool.submit(() -> "later");
        List<Runnable> unstarted = pool.shutdownNow();
        awaitTerminated(pool);
        assertThat(unstarted.subList(0, 3)).isEqualTo(waiting);
        assertThat(waiting).allMatch(job -> job.runs() == 0);
        unstarted.get(3).run();
        assertThat(resultOf(future)).isEqualTo("later");
    }

    @On.QueueingWays
    void shutdownNowAfterShutdownStillHandsBackOnce(Way way) {
        ExecutorService pool = open(way);
        Job running = occupy(pool);
        pool.execute(quick());
        pool.shutdown();
        assertThat(pool.shutdownNow()).hasSize(1);
        assertThat(pool.shutdownNow()).isEmpty();
        running.awaitInterrupted();
        drain(pool);
    }

    @On.EveryWay
    void aTaskAcceptedJustBeforeShutdownNowIsInterruptedOrHandedBack(Way way) {
        ExecutorService pool = open(way);
        Job job = held();
        pool.execute(job);
        int handedBack = pool.shutdownNow().size();
        awaitTerminated(pool);
        if (way != Way.JDK_SCHEDULED) {
            assertThat(job.runs() + handedBack).isOne();
        }
    }

    @On.EveryWay
    void aTaskCanShutItsOwnPoolDown(Way way) {
        ExecutorService pool = open(way);
        Job submitted = held();
        Future<Boolean> interrupted = pool.submit(() -> {
            submitted.run();
            pool.shutdown();
            return Thread.interrupted();
        });
        submitted.release();
        assertThat(resultOf(interrupted)).isFalse();
        awaitTerminated(pool);
    }

    @On.EveryWay
    void awaitTerminationWaitsItsTime(Way way) {
        ExecutorService pool = open(way);
        occupy(pool);
        pool.shutdown();
        assertThat(millisToRun(() ->
                        assertThat(pool.awaitTermination(12, MILLISECONDS)).isFalse()))
                .isGreaterThanOrEqualTo(12);
    }

    @On.EveryWay
    void awaitTerminationForZeroOrLessOnlyLooks(Way way) throws InterruptedException {
        ExecutorService pool = open(way);
        assertThat(pool.awaitTermination(Long.MIN_VALUE, NANOSECONDS)).isFalse();
        assertThat(pool.awaitTermination(-1, DAYS)).isFalse();
        pool.shutdown();
        assertThat(pool.awaitTermination(Long.MIN_VALUE, DAYS)).isTrue();
    }

    @On.EveryWay
    void terminationWakesEveryWaiterEvenThoseWhoCameBeforeShutdown(Way way) {
        ExecutorService pool = open(way);
        Job running = occupy(pool);
        Caller<Boolean> early = Caller.calling(() -> pool.awaitTermination(Long.MAX_VALUE, DAYS))
                .awaitBlocked();
        pool.shutdown();
        Caller<Boolean> late =
                Caller.calling(() -> pool.awaitTermination(1, DAYS)).awaitBlocked();
        running.release();
        assertThat(early.result()).isTrue();
        assertThat(late.result()).isTrue();
    }

    @On.EveryWay
    void awaitTerminationCanBeInterrupted(Way way) {
        ExecutorService pool = open(way);
        Caller<Boolean> waiter =
                Caller.calling(() -> pool.awaitTermination(1, DAYS)).awaitBlocked();
        assertThat(waiter.interrupt().failure()).isInstanceOf(InterruptedException.class);
        assertThat(waiter.endedInterrupted()).isFalse();
    }

    @On.EveryWay
    void aTerminatedPoolAnswersAnInterruptedThread(Way way) throws InterruptedException {
        ExecutorService pool = open(way);
        pool.shutdown();
        Thread.currentThread().interrupt();
        assertThat(pool.awaitTermination(1, DAYS)).isTrue();
        assertThat(Thread.interrupted()).isTrue();
    }

    @On.EveryWay
    void awaitTerminationRefusesANullUnit(Way way) {
        ExecutorService pool = open(way);
        assertThatNullPointerException().isThrownBy(() -> pool.awaitTermination(1, null));
    }

    @On.EveryWay
    @EnabledForJreRange(min = JRE.JAVA_21)
    void everyExecutorCanBeClosedWhereTheJdkSaysSo(Way way) throws Exception {
        ExecutorService pool = open(way);
        List<Job> jobs = executeMany(pool, 3, this::quick);
        ((AutoCloseable) pool).close();
        assertThat(pool.isTerminated()).isTrue();
        assertThat(jobs).allMatch(job -> job.runs() == 1);
    }
}
