package dev.bobbin.executor.contract;

import static dev.bobbin.executor.support.Waits.awaitParked;
import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Way;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** What {@code execute} and {@code submit} promise. */
class SubmissionTest extends PoolTest {
    @On.EveryWay
    void executeRunsTheTaskOnceOnAnotherThread(Way way) {
        ExecutorService pool = open(way);
        Job job = quick();
        pool.execute(job);
        drain(pool);
        assertThat(job.runs()).isOne();
        assertThat(job.thread()).isNotSameAs(Thread.currentThread());
    }

    @On.EveryWay
    void theSameObjectRunsOnceForEachTimeItIsGiven(Way way) {
        ExecutorService pool = open(way, 2);
        Job job = quick();
        executeMany(pool, 50, () -> job);
        drain(pool);
        assertThat(job.runs()).isEqualTo(50);
    }

    @On.EveryWay
    void eachFormOfSubmitYieldsItsResult(Way way) {
        ExecutorService pool = open(way);
        assertThat(resultOf(pool.submit(() -> "called"))).isEqualTo("called");
        assertThat(resultOf(pool.submit(NOTHING, "given"))).isEqualTo("given");
        assertThat(resultOf(pool.submit(NOTHING))).isNull();
        assertThat(resultOf(pool.submit(NOTHING, (String) null))).isNull();
        assertThat(resultOf(pool.submit(() -> (String) null))).isNull();
    }

    @On.EveryWay
    void aTaskOfBothKindsIsUsedAsTheKindItWasGivenAs(Way way) {
        class Both implements Runnable, Callable<String> {
            final List<String> uses = new CopyOnWriteArrayList<>();

            @Override
            public void run() {
                uses.add("run");
            }

            @Override
            public String call() {
                uses.add("call");
                return "called";
            }
        }
        ExecutorService pool = open(way);
        Both both = new Both();
        assertThat(resultOf(pool.submit((Runnable) both))).isNull();
        assertThat(resultOf(pool.submit((Callable<String>) both))).isEqualTo("called");
        assertThat(both.uses).containsExactly("run", "call");
    }

    @On.EveryWay
    void aThrowableThatIsReturnedIsAResult(Way way) {
        Planned value = new Planned();
        assertThat(resultOf(open(way).submit(() -> value))).isSameAs(value);
    }

    @On.EveryWay
    void whateverATaskThrowsIsTheCause(Way way) {
        ExecutorService pool = open(way);
        for (Exception thrown :
                List.of(new IOException(), new Planned(), new CancellationException(), new InterruptedException())) {
            assertThat(failureOf(pool.submit(() -> {
                        throw thrown;
                    })))
                    .isSameAs(thrown);
        }
        Error error = new StackOverflowError();
        assertThat(failureOf(pool.submit(() -> {
                    throw error;
                })))
                .isSameAs(error);
    }

    @On.EveryWay
    void aNullTaskIsRefused(Way way) {
        ExecutorService pool = open(way);
        assertThatNullPointerException().isThrownBy(() -> pool.execute(null));
        assertThatNullPointerException().isThrownBy(() -> pool.submit((Runnable) null));
        assertThatNullPointerException().isThrownBy(() -> pool.submit(null, "result"));
        assertThatNullPointerException().isThrownBy(() -> pool.submit((Callable<?>) null));
        drain(pool);
        assertThatNullPointerException().isThrownBy(() -> pool.execute(null));
    }

    @On.EveryWay
    void anInterruptedThreadCanSubmitAndStaysInterrupted(Way way) {
        ExecutorService pool = open(way);
        Thread.currentThread().interrupt();
        Future<Boolean> future = pool.submit(Thread::interrupted);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(resultOf(future)).isFalse();
    }

    @On.EveryWay
    void aTaskCanSubmitAnother(Way way) {
        ExecutorService pool = open(way);
        assertThat(resultOf(resultOf(pool.submit(() -> pool.submit(() -> "inner")))))
                .isEqualTo("inner");
    }

    @On.QueueingWays
    void oneThreadRunsTasksInOrder(Way way) {
        ExecutorService pool = open(way);
        List<Integer> order = new ArrayList<>();
        IntStream.range(0, 500).forEach(i -> pool.execute(() -> order.add(i)));
        drain(pool);
        assertThat(order).hasSize(500).isSorted();
    }

    @On.EveryWay
    void thePoolOutlivesATaskThatThrows(Way way) {
        ExecutorService pool = open(way);
        executeMany(pool, 3, this::quick).forEach(Job::awaitFinished);
        pool.execute(new Planned().asRunnable());
        assertThat(resultOf(pool.submit(() -> "alive"))).isEqualTo("alive");
    }

    @On.QueueingWays
    void anInterruptThatATaskLeavesBehindDoesNotReachTheNext(Way way) {
        ExecutorService pool = open(way);
        Job first = occupy(pool);
        pool.execute(() -> Thread.currentThread().interrupt());
        Future<Boolean> next = pool.submit(Thread::interrupted);
        first.release();
        assertThat(resultOf(next)).isFalse();
    }

    @On.QueueingWays
    void anInterruptOfAnIdleWorkerDoesNotReachTheNextTask(Way way) {
        ExecutorService pool = open(way);
        Thread worker = resultOf(pool.submit(Thread::currentThread));
        awaitParked(worker);
        worker.interrupt();
        assertThat(resultOf(pool.submit(Thread::interrupted))).isFalse();
    }

    @On.EveryWay
    void completableFuturesRunOnThePool(Way way) {
        ExecutorService pool = open(way);
        Future<Integer> answer = CompletableFuture.supplyAsync(() -> 6, pool).thenApplyAsync(n -> n * 7, pool);
        assertThat(resultOf(answer)).isEqualTo(42);
    }

    @On.EveryWay
    void aCompletionServiceHandsOverEveryResult(Way way) throws InterruptedException {
        CompletionService<Integer> service = new ExecutorCompletionService<>(open(way, 2));
        IntStream.range(0, 3).forEach(i -> service.submit(() -> i));
        assertThat(List.of(resultOf(service.take()), resultOf(service.take()), resultOf(service.take())))
                .containsExactlyInAnyOrder(0, 1, 2);
    }

    @On.EveryWay
    void thePoolsFutureCanBeGivenBackAsATask(Way way) {
        ExecutorService pool = open(way);
        Job job = quick();
        Future<?> future = pool.submit(job);
        pool.execute((Runnable) future);
        drain(pool);
        assertThat(job.runs()).isOne();
    }

    @On.QueueingWays
    void aWaitingFutureOfOnePoolCanBeRunByAnother(Way way) {
        ExecutorService busy = open(way);
        ExecutorService free = open(way);
        Job blocker = occupy(busy);
        Job job = quick();
        Future<?> future = busy.submit(job);
        free.execute((Runnable) future);
        resultOf(future);
        drain(free);
        blocker.release();
        drain(busy);
        assertThat(job.runs()).isOne();
    }
}
