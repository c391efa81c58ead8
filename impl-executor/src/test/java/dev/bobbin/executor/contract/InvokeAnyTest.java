package dev.bobbin.executor.contract;

import static dev.bobbin.executor.support.Waits.millisToRun;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Way;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeoutException;

/** What {@code invokeAny} promises. */
class InvokeAnyTest extends PoolTest {
    @On.EveryWay
    void returnsTheOneSuccessAmongFailures(Way way) throws Exception {
        ExecutorService pool = open(way, 2);
        List<Callable<String>> tasks = List.of(new Planned().asCallable(), () -> "fine", new Planned().asCallable());
        assertThat(pool.invokeAny(tasks)).isEqualTo("fine");
        assertThat(pool.invokeAny(tasks, Long.MAX_VALUE, DAYS)).isEqualTo("fine");
    }

    @On.EveryWay
    void nullIsASuccess(Way way) throws Exception {
        assertThat(open(way).<String>invokeAny(List.of(() -> null))).isNull();
    }

    @On.EveryWay
    void whenAllFailOneOfTheFailuresIsTheCause(Way way) {
        ExecutorService pool = open(way, 2);
        List<Callable<String>> tasks = List.of(new Planned().asCallable(), new Planned().asCallable());
        assertThatThrownBy(() -> pool.invokeAny(tasks))
                .isInstanceOf(ExecutionException.class)
                .hasCauseInstanceOf(Planned.class);
        assertThatThrownBy(() -> pool.invokeAny(tasks, 1, DAYS))
                .isInstanceOf(ExecutionException.class)
                .hasCauseInstanceOf(Planned.class);
    }

    @On.ParallelWays
    void theLosersAreInterrupted(Way way) throws Exception {
        Job loser = held();
        Callable<String> winner = () -> {
            loser.awaitStarted();
            return "winner";
        };
        assertThat(open(way, 2).invokeAny(List.of(loser.asCallable(), winner))).isEqualTo("winner");
        loser.awaitInterrupted();
    }

    @On.EveryWay
    void noTasksAreRefused(Way way) {
        ExecutorService pool = open(way);
        assertThatIllegalArgumentException().isThrownBy(() -> pool.invokeAny(List.of()));
        assertThatIllegalArgumentException().isThrownBy(() -> pool.invokeAny(List.of(), 1, DAYS));
    }

    @On.EveryWay
    void nullsAreRefused(Way way) {
        ExecutorService pool = open(way);
        List<Callable<String>> withNull = Arrays.asList(held().asCallable(), null);
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAny(null));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAny(null, 1, DAYS));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAny(withNull));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAny(withNull, 1, DAYS));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAny(List.of(() -> "fine"), 1, null));
        drain(pool);
    }

    @On.EveryWay
    void aTimeOutCancelsTheTasks(Way way) {
        ExecutorService pool = open(way);
        List<Callable<String>> tasks = List.of(held().asCallable(), held().asCallable());
        assertThat(millisToRun(() -> assertThatThrownBy(() -> pool.invokeAny(tasks, 12, MILLISECONDS))
                        .isInstanceOf(TimeoutException.class)))
                .isGreaterThanOrEqualTo(12);
        drain(pool);
    }

    @On.EveryWay
    void aTimeOutOfZeroOrLessDoesNotWait(Way way) {
        ExecutorService pool = open(way);
        for (long timeout : new long[] {0, -1, Long.MIN_VALUE}) {
            assertThatThrownBy(() -> pool.invokeAny(List.of(held().asCallable()), timeout, DAYS))
                    .isInstanceOf(TimeoutException.class);
        }
    }

    @On.EveryWay
    void anInterruptCancelsTheTasks(Way way) {
        ExecutorService pool = open(way);
        Job job = held();
        Caller<String> caller = Caller.calling(() -> pool.invokeAny(List.of(job.asCallable())));
        job.awaitStarted();
        assertThat(caller.interrupt().failure()).isInstanceOf(InterruptedException.class);
        job.awaitInterrupted();
    }

    @On.EveryWay
    void isRejectedAfterShutdown(Way way) {
        ExecutorService pool = open(way);
        pool.shutdown();
        assertRejected(() -> pool.invokeAny(List.of(() -> 1)));
        assertRejected(() -> pool.invokeAny(List.of(() -> 1), 1, DAYS));
    }
}
