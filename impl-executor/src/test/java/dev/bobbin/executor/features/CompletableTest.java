package dev.bobbin.executor.features;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.awaitCollected;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Events;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Route;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The future of {@code submitCompletable} is the task. */
class CompletableTest extends PoolTest {
    @ParameterizedTest
    @EnumSource
    void itHoldsTheResultOrTheFailureAndTheFailureIsCounted(Route route) {
        ManagedPool pool = open("core=1");
        PoolView view = route.into(pool);
        Events events = Events.of(pool);
        IOException checked = new IOException();
        assertThat(resultOf(view.submitCompletable(() -> "ran"))).isEqualTo("ran");
        assertThat(resultOf(view.<String>submitCompletable(() -> null))).isNull();
        CompletableFuture<?> failed = view.submitCompletable(() -> {
            throw checked;
        });
        assertThat(failureOf(failed)).isSameAs(checked);
        assertThatThrownBy(failed::join).isInstanceOf(CompletionException.class).hasCause(checked);
        drain(pool);
        assertThat(pool.stats().failedCount()).isOne();
        assertThat(events.failures).containsExactly(checked);
    }

    @ParameterizedTest
    @EnumSource
    void cancelInterruptsItOnlyIfAskedAndNeverTheNextTask(Route route) {
        PoolView view = route.into(open("core=1"));
        for (boolean interrupt : List.of(true, false)) {
            Job job = held().outlastingInterrupts();
            CompletableFuture<String> future = view.submitCompletable(job.asCallable());
            job.awaitStarted();
            Future<Boolean> next = view.submit(Thread::interrupted);
            assertThat(future.cancel(interrupt)).isTrue();
            assertThat(job.finish().wasInterrupted()).isEqualTo(interrupt);
            assertThatThrownBy(future::join).isInstanceOf(CancellationException.class);
            assertThat(resultOf(next)).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource
    void howeverItIsCompletedEarlyItFreesItsPlaceAndNeverRuns(Route route) {
        ManagedPool pool = open("core=1 queue.capacity=1");
        PoolView view = route.into(pool);
        Job blocker = occupy(view);
        Job job = quick();
        List<Consumer<CompletableFuture<String>>> endings = List.of(
                future -> future.cancel(false),
                future -> future.complete("early"),
                future -> future.completeExceptionally(new Planned()),
                future -> failureOf(future.orTimeout(1, MILLISECONDS)),
                future -> resultOf(future.completeOnTimeout("late", 1, MILLISECONDS)));
        for (Consumer<CompletableFuture<String>> ending : endings) {
            // A waiter may hear of a time-out just before the pool does.
            eventually(() -> assertThatCode(() -> ending.accept(view.submitCompletable(job.asCallable())))
                    .doesNotThrowAnyException());
        }
        blocker.release();
        drain(pool);
        assertThat(job.runs()).isZero();
        assertThat(pool.stats().failedCount()).isZero();
    }

    @Test
    void aTimeOutLetsABlockedSubmitterIn() {
        ManagedPool pool = open("core=1 queue.capacity=1 policy=block policy.timeout=1h");
        occupy(pool);
        CompletableFuture<?> waiting = pool.submitCompletable(() -> 1);
        Caller<Object> blocked = Caller.running(() -> pool.execute(NOTHING)).awaitBlocked();
        waiting.orTimeout(1, MILLISECONDS);
        blocked.result();
    }

    @ParameterizedTest
    @ValueSource(strings = {"discard", "discard-oldest"})
    void aDropCompletesItAndItsStages(String policy) {
        ManagedPool pool = open("core=1 queue.capacity=1 policy=" + policy);
        occupy(pool);
        List<CompletableFuture<String>> stages = Stream.generate(
                        () -> pool.submitCompletable(() -> "ran").exceptionally(failure -> "dropped"))
                .limit(2)
                .toList();
        assertThat(resultOf(stages.get(policy.equals("discard") ? 1 : 0))).isEqualTo("dropped");
    }

    @Test
    void aFullPoolRefusesItOrHasTheCallerRunIt() {
        ManagedPool pool = open("core=1 queue=synchronous");
        occupy(pool);
        assertRejected(() -> pool.submitCompletable(() -> 1));
        change(pool, "policy=caller-runs");
        assertThat(pool.submitCompletable(Thread::currentThread)).isCompletedWithValue(Thread.currentThread());
        assertThat(pool.submitCompletable(new Planned().asCallable())).isCompletedExceptionally();
    }

    @Test
    void itsAsyncStagesRunOnTheSameViewAtAnyDepth() {
        ManagedPool pool = open("core=2");
        Job stage = held();
        pool.withOwner("tenant")
                .withKey("key")
                .submitCompletable(() -> 1)
                .thenApply(value -> value + 1)
                .thenApplyAsync(value -> value + 1)
                .thenRunAsync(stage);
        stage.awaitStarted();
        Future<?> sameKey = pool.withKey("key").submit(NOTHING);
        resultOf(pool.submit(NOTHING));
        assertThat(pool.activity().running())
                .anyMatch(task ->
                        task.thread().equals(stage.thread()) && task.owner().equals("tenant"));
        assertThat(sameKey.isDone()).isFalse();
    }

    @Test
    void cancellingItDoesNotInterruptAStageThatRunsAfterIt() {
        ManagedPool pool = open("core=1");
        Job blocker = occupy(pool);
        Job stage = held();
        CompletableFuture<Integer> future = pool.submitCompletable(() -> 1);
        future.thenRun(stage);
        blocker.release();
        stage.awaitStarted();
        assertThat(future.cancel(true)).isFalse();
        assertThat(stage.finish().wasInterrupted()).isFalse();
    }

    @Test
    void itIsShownAndHandedBackAsItselfAndCanThenBeRun() {
        ManagedPool pool = open("core=1");
        occupy(pool);
        CompletableFuture<String> future = pool.submitCompletable(() -> "ran");
        assertThat(pool.waitingTasks()).singleElement().isSameAs(future);
        List<Runnable> handedBack = pool.shutdownNow();
        assertThat(future).isNotDone();
        handedBack.forEach(Runnable::run);
        assertThat(future).isCompletedWithValue("ran");
    }

    @Test
    void theReportNamesTheUsersClass() {
        ManagedPool pool = open("core=1");
        Job job = held();
        Callable<String> task = job.asCallable();
        pool.submitCompletable(task);
        job.awaitStarted();
        assertThat(pool.activity().running())
                .extracting(RunningTask::task)
                .containsExactly(task.getClass().getName());
    }

    @Test
    void onceDoneItLetsGoOfItsTask() {
        ManagedPool pool = open("core=1");
        occupy(pool);
        List<WeakReference<Object>> tasks = new ArrayList<>();
        Supplier<Callable<String>> watched = () -> {
            Callable<String> task = new Job("watched").asCallable();
            tasks.add(new WeakReference<>(task));
            return task;
        };
        CompletableFuture<String> future = pool.submitCompletable(watched.get());
        future.cancel(false);
        awaitCollected(tasks);
        assertThat(future).isCancelled();
    }

    @Test
    void aNullTaskIsRefused() {
        assertThatNullPointerException().isThrownBy(() -> open("core=1").submitCompletable(null));
    }
}
