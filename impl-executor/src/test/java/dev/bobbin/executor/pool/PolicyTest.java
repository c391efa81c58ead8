package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Trace;
import dev.bobbin.executor.support.Way;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a full pool does under abort, caller-runs, discard and discard-oldest. */
class PolicyTest extends PoolTest {
    private static final List<String> DISCARDS = List.of("discard", "discard-oldest");

    private final Trace trace = new Trace();
    private Job blocker;

    private ManagedPool busy(Store store, int capacity, String policy) {
        ManagedPool pool = open(store, "core=1 queue.capacity=" + capacity + " policy=" + policy);
        blocker = occupy(pool);
        return pool;
    }

    private List<Object> orderAfterDraining(ManagedPool pool) {
        blocker.release();
        drain(pool);
        return trace.order();
    }

    @On.EveryStoreAndJdk
    void callerRunsUsesTheSubmittingThread(Store store) {
        ManagedPool pool = busy(store, 1, "caller-runs");
        pool.execute(NOTHING);
        Future<Thread> runner = pool.submit(Thread::currentThread);
        assertThat(runner).isDone();
        assertThat(resultOf(runner)).isSameAs(Thread.currentThread());
    }

    @On.EveryStoreAndJdk
    void callerRunsThrowsTheTasksOwnExceptionAtTheCaller(Store store) {
        ManagedPool pool = busy(store, 1, "caller-runs");
        pool.execute(NOTHING);
        Planned failure = new Planned();
        assertThatThrownBy(() -> pool.execute(failure.asRunnable())).isSameAs(failure);
        assertThat(failureOf(pool.submit(failure.asCallable()))).isSameAs(failure);
    }

    @On.EveryStoreAndJdk
    void discardDropsTheNewcomer(Store store) {
        ManagedPool pool = busy(store, 2, "discard");
        Stream.of(1, 2, 3, 4).map(trace::task).forEach(pool::execute);
        assertThat(orderAfterDraining(pool)).containsExactly(1, 2);
    }

    @On.EveryStoreAndJdk
    void discardOldestKeepsTheNewest(Store store) {
        ManagedPool pool = busy(store, 2, "discard-oldest");
        Stream.of(1, 2, 3, 4).map(trace::task).forEach(pool::execute);
        assertThat(orderAfterDraining(pool)).containsExactly(3, 4);
    }

    @On.EveryStore
    void aDiscardedFutureIsCancelled(Store store) {
        for (String policy : DISCARDS) {
            ManagedPool pool = busy(store, 1, policy);
            FutureTask<String> own = new FutureTask<>(() -> "own");
            Future<?> first = pool.submit(NOTHING);
            pool.execute(own);
            Future<?> last = pool.submit(NOTHING);
            assertThat(List.of(first.isCancelled(), own.isCancelled(), last.isCancelled()))
                    .isEqualTo(policy.equals("discard") ? List.of(false, true, true) : List.of(true, true, false));
        }
    }

    @On.EveryStore
    void invokeAllAndInvokeAnyDoNotWaitForDiscardedTasks(Store store) throws InterruptedException {
        ManagedPool pool = busy(store, 1, "discard");
        pool.execute(NOTHING);
        List<Callable<Integer>> tasks = List.of(() -> 1, () -> 2);
        assertThat(pool.invokeAll(tasks)).hasSize(2).allMatch(Future::isCancelled);
        assertThatThrownBy(() -> pool.invokeAny(tasks)).isInstanceOf(ExecutionException.class);
    }

    @On.EveryStore
    void invokeAnyDoesNotWaitForAnEvictedTask(Store store) {
        ManagedPool pool = busy(store, 1, "discard-oldest");
        Caller<Integer> caller = Caller.calling(() -> pool.invokeAny(List.of(() -> 1)));
        caller.awaitBlocked();
        pool.execute(NOTHING);
        assertThat(caller.failure()).isInstanceOf(ExecutionException.class);
    }

    @On.EveryStore
    void aTaskWhoseWaiterCannotBeToldIsRefusedRatherThanDiscarded(Store store) {
        ManagedPool pool = busy(store, 1, "discard");
        pool.execute(NOTHING);
        for (Executor executor : List.of(pool, pool.withPriority(0), pool.withKey("key"))) {
            assertRejected(() -> CompletableFuture.runAsync(NOTHING, executor));
            assertRejected(() -> CompletableFuture.supplyAsync(() -> 1, executor));
            assertRejected(() -> new ExecutorCompletionService<>(executor).submit(() -> 1));
            assertThat(failureOf(CompletableFuture.completedFuture(1).thenRunAsync(NOTHING, executor)))
                    .isInstanceOf(RejectedExecutionException.class);
        }
    }

    @On.EveryStore
    void aTaskWhoseWaiterCannotBeToldIsPassedOverAsAVictim(Store store) {
        ManagedPool pool = busy(store, 3, "discard-oldest");
        CompletableFuture.runAsync(trace.task("stage"), pool);
        new ExecutorCompletionService<>(pool).submit(trace.task("service"), null);
        pool.execute(trace.task("victim"));
        pool.execute(trace.task("newcomer"));
        assertThat(orderAfterDraining(pool)).containsExactly("stage", "service", "newcomer");
    }

    @On.EveryStore
    void withNoOtherVictimTheNewcomerIsRejected(Store store) {
        ManagedPool pool = busy(store, 1, "discard-oldest");
        CompletableFuture.runAsync(trace.task("stage"), pool);
        assertRejected(() -> CompletableFuture.runAsync(trace.task("second stage"), pool));
        assertRejected(() -> pool.execute(trace.task("plain")));
        assertThat(orderAfterDraining(pool)).containsExactly("stage");
    }

    @ParameterizedTest
    @ValueSource(strings = {"abort", "caller-runs", "discard", "discard-oldest", "block"})
    void afterShutdownEveryPolicyRejects(String policy) {
        ManagedPool pool = busy(Store.LINKED, 1, policy);
        pool.execute(trace.task("accepted"));
        pool.shutdown();
        assertRejected(() -> pool.execute(trace.task("late")));
        assertRejected(() -> pool.submit(trace.task("late")));
        assertRejected(() -> pool.schedule(trace.task("late"), 0, SECONDS));
        assertThat(orderAfterDraining(pool)).containsExactly("accepted");
    }

    @Test
    void discardOldestOnASynchronousQueueDropsTheNewcomer() {
        ManagedPool pool = open("core=1 queue=synchronous policy=discard-oldest");
        occupy(pool);
        assertThat(pool.submit(NOTHING).isCancelled()).isTrue();
    }

    @Test
    void discardOldestOnAPriorityQueueDropsTheLeastUrgent() {
        ManagedPool pool = busy(Store.PRIORITY, 2, "discard-oldest");
        IntStream.of(9, 1, 5, 0).forEach(priority -> pool.withPriority(priority).execute(trace.task(priority)));
        assertThat(orderAfterDraining(pool)).containsExactly(9, 5);
    }

    @Test
    void aForwardedTaskIsNotCancelled() {
        ExecutorService elsewhere = open(Way.JDK_POOL);
        ManagedPool pool = open("core=1 queue=synchronous", Parts.none().withPolicy(rejection -> {
            elsewhere.execute(rejection.task());
            return Outcome.FORWARDED;
        }));
        occupy(pool);
        Job inTheWay = occupy(elsewhere);
        Future<String> future = pool.submit(() -> "forwarded");
        inTheWay.release();
        assertThat(resultOf(future)).isEqualTo("forwarded");
    }

    @Test
    void aPolicySeesTheUsersObjectItsPriorityAndThePoolsName() {
        List<Object> seen = new ArrayList<>();
        ManagedPool pool = open("core=1 queue=synchronous", Parts.none().withPolicy(rejection -> {
            Collections.addAll(seen, rejection.userObject(), rejection.priority(), rejection.poolName());
            return Outcome.DROPPED;
        }));
        occupy(pool);
        Callable<String> task = () -> "mine";
        pool.withPriority(7).submit(task);
        assertThat(seen).containsExactly(task, 7, "tested");
    }
}
