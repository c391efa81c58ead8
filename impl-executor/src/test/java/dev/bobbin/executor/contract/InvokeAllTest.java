package dev.bobbin.executor.contract;

import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.millisToRun;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Waits;
import dev.bobbin.executor.support.Way;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** What {@code invokeAll} promises. */
class InvokeAllTest extends PoolTest {
    @On.EveryWay
    void returnsFinishedFuturesInTheOrderGiven(Way way) throws InterruptedException {
        ExecutorService pool = open(way, 3);
        List<Callable<Integer>> tasks =
                IntStream.range(0, 20).<Callable<Integer>>mapToObj(i -> () -> i).toList();
        for (List<Future<Integer>> futures :
                List.of(pool.invokeAll(tasks), pool.invokeAll(tasks, Long.MAX_VALUE, DAYS))) {
            assertThat(futures).hasSize(20).allMatch(Future::isDone);
            assertThat(futures.stream().map(Waits::resultOf).toList()).isSorted();
        }
    }

    @On.EveryWay
    void oneFailureSpoilsNoOtherTask(Way way) throws InterruptedException {
        Planned failure = new Planned();
        List<Future<String>> futures = open(way).invokeAll(List.of(failure.asCallable(), () -> "fine"));
        assertThat(failureOf(futures.get(0))).isSameAs(failure);
        assertThat(resultOf(futures.get(1))).isEqualTo("fine");
    }

    @On.EveryWay
    void noTasksGiveNoFutures(Way way) throws InterruptedException {
        ExecutorService pool = open(way);
        assertThat(pool.invokeAll(List.of())).isEmpty();
        assertThat(pool.invokeAll(List.of(), 0, SECONDS)).isEmpty();
    }

    @On.EveryWay
    void nullsAreRefused(Way way) {
        ExecutorService pool = open(way);
        List<Callable<String>> withNull = Arrays.asList(() -> "fine", null);
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAll(null));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAll(null, 1, DAYS));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAll(withNull));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAll(withNull, 1, DAYS));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAll(List.of(() -> "fine"), 1, null));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAll(List.of(), 1, null));
    }

    @On.EveryWay
    void aTimeOutCancelsWhatIsUnfinished(Way way) {
        ExecutorService pool = open(way);
        List<Future<String>> futures = new ArrayList<>();
        List<Callable<String>> tasks = List.of(held().asCallable(), held().asCallable());
        assertThat(millisToRun(() -> futures.addAll(pool.invokeAll(tasks, 12, MILLISECONDS))))
                .isGreaterThanOrEqualTo(12);
        assertThat(futures).hasSize(2).allMatch(Future::isCancelled);
        drain(pool);
    }

    @On.EveryWay
    void aTimeOutOfZeroOrLessReturnsEveryFutureCancelled(Way way) throws InterruptedException {
        ExecutorService pool = open(way);
        for (long timeout : new long[] {0, -1, Long.MIN_VALUE}) {
            assertThat(pool.invokeAll(List.of(held().asCallable(), held().asCallable()), timeout, DAYS))
                    .hasSize(2)
                    .allMatch(Future::isCancelled);
        }
    }

    @On.EveryWay
    void anInterruptCancelsTheTasks(Way way) {
        ExecutorService pool = open(way);
        Job job = held();
        Caller<?> caller = Caller.calling(() -> pool.invokeAll(List.of(job.asCallable(), held().asCallable())));
        job.awaitStarted();
        assertThat(caller.interrupt().failure()).isInstanceOf(InterruptedException.class);
        job.awaitInterrupted();
        drain(pool);
    }

    @On.EveryWay
    void isRejectedAfterShutdown(Way way) {
        ExecutorService pool = open(way);
        pool.shutdown();
        assertRejected(() -> pool.invokeAll(List.of(() -> 1)));
        assertRejected(() -> pool.invokeAll(List.of(() -> 1), 1, DAYS));
    }

    @On.EveryStoreAndJdk
    void aRejectionMidwayCancelsTheEarlierTasks(Store store) {
        ManagedPool pool = open(store, "core=1 queue.capacity=1");
        Job blocker = occupy(pool);
        Job earlier = quick();
        assertRejected(() -> pool.invokeAll(List.of(earlier.asCallable(), quick().asCallable())));
        blocker.release();
        drain(pool);
        assertThat(earlier.runs()).isZero();
    }
}
