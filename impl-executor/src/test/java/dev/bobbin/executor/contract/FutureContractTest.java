package dev.bobbin.executor.contract;

import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.millisToRun;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Way;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** What a pool's futures promise, with cancellation at every moment. */
class FutureContractTest extends PoolTest {
    @On.QueueingWays
    void cancelledBeforeItsStartATaskNeverRuns(Way way) {
        ExecutorService pool = open(way);
        Job blocker = occupy(pool);
        Job job = quick();
        Future<?> future = pool.submit(job);
        assertThat(future.cancel(true)).isTrue();
        assertCancelled(future);
        assertThat(blocker.finish().wasInterrupted()).isFalse();
        drain(pool);
        assertThat(job.runs()).isZero();
    }

    @On.EveryWay
    void cancelWithInterruptReachesTheRunningTask(Way way) {
        Job job = held();
        Future<?> future = open(way).submit(job);
        job.awaitStarted();
        assertThat(future.cancel(true)).isTrue();
        job.awaitInterrupted();
        assertCancelled(future);
    }

    @On.EveryWay
    void cancelWithoutInterruptLetsTheTaskFinishAndIgnoresItsResult(Way way) {
        ExecutorService pool = open(way);
        Job job = held();
        Future<?> future = pool.submit(job);
        job.awaitStarted();
        assertThat(future.cancel(false)).isTrue();
        assertCancelled(future);
        assertThat(future.cancel(true)).isFalse();
        assertThat(job.finish().wasInterrupted()).isFalse();
        drain(pool);
        assertCancelled(future);
    }

    @On.EveryWay
    void aFinishedTaskCannotBeCancelled(Way way) {
        ExecutorService pool = open(way);
        Future<String> returned = pool.submit(() -> "done");
        Future<?> threw = pool.submit(new Planned().asCallable());
        drain(pool);
        assertThat(List.of(returned, threw))
                .allMatch(future -> !future.cancel(true) && !future.cancel(false))
                .allMatch(future -> future.isDone() && !future.isCancelled());
        assertThat(resultOf(returned)).isEqualTo("done");
    }

    @On.EveryWay
    void aTaskCanCancelItself(Way way) {
        ExecutorService pool = open(way);
        CompletableFuture<Future<?>> own = new CompletableFuture<>();
        own.complete(pool.submit(() -> own.join().cancel(true)));
        drain(pool);
        assertCancelled(own.join());
    }

    @On.QueueingWays
    void theInterruptOfACancelledTaskDoesNotReachTheNext(Way way) {
        ExecutorService pool = open(way);
        Job job = held().outlastingInterrupts();
        Future<?> future = pool.submit(job);
        job.awaitStarted();
        Future<Boolean> next = pool.submit(Thread::interrupted);
        future.cancel(true);
        job.release();
        assertThat(resultOf(next)).isFalse();
    }

    @On.EveryWay
    void aResultWakesEveryWaiter(Way way) {
        Job job = held();
        Future<String> future = open(way).submit(job, "result");
        List<Caller<String>> waiters = waitersOn(future);
        job.release();
        assertThat(waiters).extracting(Caller::result).containsOnly("result");
    }

    @On.EveryWay
    void cancellationWakesEveryWaiter(Way way) {
        Future<String> future = open(way).submit(held(), "result");
        List<Caller<String>> waiters = waitersOn(future);
        future.cancel(false);
        assertThat(waiters).extracting(Caller::failure).hasOnlyElementsOfType(CancellationException.class);
    }

    @On.EveryWay
    void anInterruptedWaiterLeavesAndTheOthersStay(Way way) {
        Job job = held();
        Future<String> future = open(way).submit(job, "result");
        List<Caller<String>> waiters = waitersOn(future);
        assertThat(waiters.get(1).interrupt().failure()).isInstanceOf(InterruptedException.class);
        assertThat(waiters.get(1).endedInterrupted()).isFalse();
        job.release();
        assertThat(List.of(waiters.get(0).result(), waiters.get(2).result())).containsOnly("result");
    }

    @On.EveryWay
    void getThrowsAtOnceOnAnInterruptedThread(Way way) {
        Future<?> future = open(way).submit(held());
        Thread.currentThread().interrupt();
        assertThatThrownBy(future::get).isInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isFalse();
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> future.get(1, DAYS)).isInstanceOf(InterruptedException.class);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> future.get(0, DAYS)).isInstanceOf(InterruptedException.class);
    }

    @On.EveryWay
    void aFinishedFutureAnswersAnInterruptedThread(Way way) throws Exception {
        Future<String> future = open(way).submit(() -> "result");
        resultOf(future);
        Thread.currentThread().interrupt();
        assertThat(future.get()).isEqualTo("result");
        assertThat(future.get(Long.MIN_VALUE, DAYS)).isEqualTo("result");
        assertThat(Thread.interrupted()).isTrue();
    }

    @On.EveryWay
    void aTimedGetWaitsItsTimeAndLeavesTheTaskAlone(Way way) {
        Job job = held();
        Future<String> future = open(way).submit(job, "result");
        assertThat(millisToRun(() ->
                        assertThatThrownBy(() -> future.get(12, MILLISECONDS)).isInstanceOf(TimeoutException.class)))
                .isGreaterThanOrEqualTo(12);
        job.release();
        assertThat(resultOf(future)).isEqualTo("result");
    }

    @On.EveryWay
    void aTimeOutOfZeroOrLessDoesNotWait(Way way) {
        Future<?> future = open(way).submit(held());
        for (long timeout : new long[] {0, -1, Long.MIN_VALUE}) {
            assertThatThrownBy(() -> future.get(timeout, NANOSECONDS)).isInstanceOf(TimeoutException.class);
            assertThatThrownBy(() -> future.get(timeout, DAYS)).isInstanceOf(TimeoutException.class);
        }
    }

    @On.EveryWay
    void aNullUnitIsRefusedEvenWhenTheResultIsThere(Way way) {
        Future<?> future = open(way).submit(NOTHING);
        resultOf(future);
        assertThatNullPointerException().isThrownBy(() -> future.get(1, null));
    }

    @On.QueueingWays
    void aFutureThatTheUserRunsIsNotRunAgain(Way way) {
        ExecutorService pool = open(way);
        Job blocker = occupy(pool);
        Job job = quick();
        RunnableFuture<?> future = (RunnableFuture<?>) pool.submit(job);
        future.run();
        assertThat(future).isDone();
        blocker.release();
        drain(pool);
        future.run();
        assertThat(job.runs()).isOne();
    }

    @On.EveryWay
    @EnabledForJreRange(min = JRE.JAVA_21)
    void stateAndResultNowFollowTheTask(Way way) throws Exception {
        ExecutorService pool = open(way);
        Planned failure = new Planned();
        Future<?> returned = pool.submit(() -> "result");
        Future<?> threw = pool.submit(failure.asCallable());
        Future<?> pending = pool.submit(held());
        resultOf(returned);
        failureOf(threw);
        Thread.currentThread().interrupt();
        assertThat(ask(returned, "state")).hasToString("SUCCESS");
        assertThat(ask(returned, "resultNow")).isEqualTo("result");
        assertThat(ask(threw, "state")).hasToString("FAILED");
        assertThat(ask(threw, "exceptionNow")).isSameAs(failure);
        assertThat(ask(pending, "state")).hasToString("RUNNING");
        assertCannotSay(returned, "exceptionNow");
        assertCannotSay(threw, "resultNow");
        assertCannotSay(pending, "resultNow");
        pending.cancel(false);
        assertThat(ask(pending, "state")).hasToString("CANCELLED");
        assertCannotSay(pending, "resultNow");
        assertCannotSay(pending, "exceptionNow");
        assertThat(Thread.interrupted()).isTrue();
    }

    private static Object ask(Future<?> future, String newerMethod) throws ReflectiveOperationException {
        return Future.class.getMethod(newerMethod).invoke(future);
    }

    private static void assertCannotSay(Future<?> future, String newerMethod) {
        assertThatThrownBy(() -> ask(future, newerMethod)).hasCauseInstanceOf(IllegalStateException.class);
    }

    /** Blocks three threads on the future: without a time-out, and with the two longest there are. */
    private static List<Caller<String>> waitersOn(Future<String> future) {
        return Stream.<Callable<String>>of(
                        future::get,
                        () -> future.get(Long.MAX_VALUE, DAYS),
                        () -> future.get(Long.MAX_VALUE, NANOSECONDS))
                .map(wait -> Caller.calling(wait).awaitBlocked())
                .toList();
    }

    private static void assertCancelled(Future<?> future) {
        assertThat(future).isCancelled().isDone();
        assertThatThrownBy(future::get).isInstanceOf(CancellationException.class);
        assertThatThrownBy(() -> future.get(0, SECONDS)).isInstanceOf(CancellationException.class);
    }
}
