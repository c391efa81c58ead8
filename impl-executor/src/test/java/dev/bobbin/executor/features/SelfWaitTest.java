package dev.bobbin.executor.features;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.awaitParked;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Events;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Route;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Trace;
import dev.bobbin.executor.support.Waits;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool whose workers all wait for its own futures runs what they wait for. */
class SelfWaitTest extends PoolTest {
    enum Wait {
        GET,
        INVOKE_ALL,
        INVOKE_ANY,
        COMPLETABLE_GET,
        COMPLETABLE_JOIN,
        COMPOSED,
        COMBINED,
        TIMER;

        int tasks() {
            return this == COMPOSED || this == COMBINED ? 2 : 1;
        }

        <T> T on(PoolView pool, Callable<T> child) throws Exception {
            return switch (this) {
                case GET -> pool.submit(child).get();
                case INVOKE_ALL -> pool.invokeAll(List.of(child)).get(0).get();
                case INVOKE_ANY -> pool.invokeAny(List.of(child));
                case COMPLETABLE_GET -> pool.submitCompletable(child).get();
                case COMPLETABLE_JOIN -> pool.submitCompletable(child).join();
                case COMPOSED -> {
                    CompletableFuture<String> first = pool.submitCompletable(() -> "first");
                    yield first.thenCompose(unused -> pool.submitCompletable(child))
                            .join();
                }
                case COMBINED -> {
                    CompletableFuture<String> first = pool.submitCompletable(() -> "first");
                    yield first.thenCombine(pool.submitCompletable(child), (unused, value) -> value)
                            .join();
                }
                case TIMER -> pool.schedule(child, 1, MILLISECONDS).get();
            };
        }
    }

    private final Trace trace = new Trace();

    private static int fibonacci(ManagedPool pool, int n) throws Exception {
        if (n < 2) {
            return n;
        }
        Future<Integer> left = pool.submit(() -> fibonacci(pool, n - 1));
        Future<Integer> right = pool.submit(() -> fibonacci(pool, n - 2));
        return left.get() + right.get();
    }

    @ParameterizedTest
    @EnumSource
    void theOnlyWorkerRunsTheChildThatItWaitsFor(Wait wait) {
        for (Route route : Route.values()) {
            ManagedPool pool = open("core=1");
            PoolView view = route.into(pool);
            assertThat(resultOf(pool.submit(() -> wait.on(view, () -> route)))).isEqualTo(route);
            drain(pool);
            assertThat(pool.stats().completedCount()).as("%s", route).isEqualTo(1 + wait.tasks());
        }
    }

    @On.EveryStore
    void aRecursionCompletesOnAnyNumberOfThreads(Store store) {
        for (int threads : List.of(1, 2, 5)) {
            ManagedPool pool = open(store, "core=" + threads);
            assertThat(resultOf(pool.submit(() -> fibonacci(pool, 12)))).isEqualTo(144);
        }
    }

    @ParameterizedTest
    @EnumSource
    void workersThatAllStartWaitingAtOnceAreServed(Wait wait) {
        ManagedPool pool = open("core=3");
        for (int round = 0; round < 30; round++) {
            CyclicBarrier together = new CyclicBarrier(3);
            Callable<String> parent = () -> {
                together.await();
                return wait.on(pool, () -> "ran");
            };
            Stream.generate(() -> pool.submit(parent)).limit(3).toList().forEach(Waits::resultOf);
        }
    }

    /** Starts a parent that parks on its child, while another job has the pool's second thread. */
    private Future<Thread> parkedParent(ManagedPool pool) {
        Job gate = held();
        Future<Thread> parent = pool.submit(() -> {
            gate.run();
            return pool.submit(Thread::currentThread).get();
        });
        gate.finish();
        eventually(() -> assertThat(pool.activity().running()).anyMatch(RunningTask::awaitsQueuedTask));
        awaitParked(gate.thread());
        return parent;
    }

    @Test
    void whileAnotherWorkerIsAtWorkTheChildWaitsItsTurn() {
        ManagedPool pool = open("core=2");
        Job other = occupy(pool);
        Future<Thread> parent = parkedParent(pool);
        other.release();
        assertThat(resultOf(parent)).isSameAs(other.thread());
    }

    @ParameterizedTest
    @ValueSource(strings = {"core=1 max=1", "core=1 max=1 queue=priority"})
    void aWaiterIsServedWhenTheLastOtherWorkerLeaves(String edit) {
        ManagedPool pool = open("core=2");
        Job other = occupy(pool);
        Future<Thread> parent = parkedParent(pool);
        change(pool, edit);
        other.release();
        resultOf(parent);
    }

    @Test
    void aWorkerThatWaitsForAnotherWaiterIsServed() {
        ManagedPool pool = open("core=2");
        Job other = held();
        CompletableFuture<Future<Thread>> parent = new CompletableFuture<>();
        Future<Thread> grandparent = pool.submit(() -> {
            other.run();
            return parent.get().get();
        });
        other.awaitStarted();
        parent.complete(parkedParent(pool));
        other.release();
        resultOf(grandparent);
    }

    @Test
    void aChildInAnExcessBacklogIsRunAfterShutdown() {
        ManagedPool pool = open("core=1");
        resultOf(pool.submit(() -> {
            executeMany(pool, 5, this::quick);
            Future<?> child = pool.submit(NOTHING);
            change(pool, "queue=array queue.capacity=1");
            pool.shutdown();
            return child.get();
        }));
    }

    @Test
    void aWaitWithATimeOutRunsNothing() {
        ManagedPool pool = open("core=1");
        assertThat(failureOf(pool.submit(() -> pool.submit(NOTHING).get(10, MILLISECONDS))))
                .isInstanceOf(TimeoutException.class);
    }

    @Test
    void theChildDoesNotOvertakeTheEarlierTasksOfItsKey() {
        ManagedPool pool = open("core=1");
        resultOf(pool.submit(() -> {
            pool.withKey("key").execute(trace.task(1));
            pool.withKey("key").execute(trace.task(2));
            return pool.withKey("key").submit(trace.task(3)).get();
        }));
        assertThat(trace.order()).containsExactly(1, 2, 3);
    }

    @Test
    void aWaitForALaterTaskOfTheSameKeyFailsSinceItCouldNeverEnd() {
        PoolView keyed = open("core=1").withKey("key");
        Future<?> parent = keyed.submit(() -> {
            try {
                return keyed.submit(trace.task("child")).get();
            } finally {
                trace.task("parent").run();
            }
        });
        assertThat(failureOf(parent)).isInstanceOf(IllegalStateException.class).hasMessageContaining("key");
        drain(keyed);
        assertThat(trace.order()).containsExactly("parent", "child");
    }

    @Test
    void anOwnerLendsItsThreadThroughAChildOfAnotherOwner() {
        ManagedPool pool = open("core=1 owner.maxThreads=1");
        Callable<?> child = () -> pool.withOwner("a").submit(NOTHING).get();
        resultOf(pool.withOwner("a")
                .submit(() -> pool.withOwner("b").submit(child).get()));
    }

    @Test
    void aWorkerThatWaitsForALaterStageRunsEachOfThem() {
        ManagedPool pool = open("core=1");
        Callable<Integer> parent = () -> pool.withKey("key")
                .submitCompletable(() -> 1)
                .thenApplyAsync(value -> value + 1)
                .thenApplyAsync(value -> value + 1)
                .join();
        assertThat(resultOf(pool.submit(parent))).isEqualTo(3);
    }

    @Test
    void aRecursionWithoutEndFailsItsOwnFuturesOnly() {
        reports.expect(StackOverflowError.class);
        ManagedPool pool = open("core=1");
        AtomicBoolean overflowed = new AtomicBoolean();
        assertThat(failureOf(pool.submit(() -> recurse(pool, overflowed)))).isInstanceOf(Planned.class);
        awaitIdle(pool);
        assertThat(resultOf(pool.submit(() -> fibonacci(pool, 5)))).isEqualTo(5);
    }

    /** The child that the deepest call leaves behind must not start the recursion again. */
    private static Object recurse(ManagedPool pool, AtomicBoolean overflowed) throws InterruptedException {
        try {
            return overflowed.get()
                    ? null
                    : pool.submit(() -> recurse(pool, overflowed)).get();
        } catch (ExecutionException e) {
            overflowed.set(true);
            throw new Planned();
        }
    }

    @Test
    void aChildBehindItsOwnersEarlierTasksIsServed() {
        ManagedPool pool = open("core=1 owner.maxThreads=1");
        resultOf(pool.withOwner("a").submit(() -> {
            executeMany(pool.withOwner("b"), 3, this::quick);
            return pool.withOwner("b").submit(NOTHING).get();
        }));
    }

    @Test
    void aChildOfTheSameOwnerRunsOnTheThreadThatTheOwnerHoldsAlready() {
        PoolView tenant = open("core=1 owner.maxThreads=1").withOwner("tenant");
        resultOf(tenant.submit(() -> tenant.submit(NOTHING).get()));
    }

    @Test
    void theChildHasItsOwnContextAndHooksAndTheParentGetsItsOwnBack() {
        ManagedPool pool = open("core=1", Parts.none().withContext(List.of(new Baggage())));
        Events events = Events.of(pool);
        Future<String> parent = pool.withOwner("parent").submit(() -> {
            Baggage.carry("child");
            Future<String> child = pool.withOwner("child").submit(Baggage::current);
            Baggage.carry("parent");
            return child.get() + " " + Baggage.current() + " "
                    + pool.activity().running().get(0).owner();
        });
        assertThat(resultOf(parent)).isEqualTo("child parent parent");
        drain(pool);
        assertThat(events.finished).hasSize(2).containsExactlyInAnyOrderElementsOf(events.started);
    }

    @Test
    void cancellingTheChildInterruptsItAndNotItsParent() {
        ManagedPool pool = open("core=1");
        Job job = held().outlastingInterrupts();
        CompletableFuture<Future<?>> child = new CompletableFuture<>();
        Future<Boolean> parent = pool.submit(() -> {
            child.complete(pool.submit(job));
            assertThatThrownBy(child.get()::get).isInstanceOf(CancellationException.class);
            return Thread.interrupted();
        });
        job.awaitStarted();
        resultOf(child).cancel(true);
        job.awaitInterrupted();
        job.release();
        assertThat(resultOf(parent)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anInterruptMeantForTheParentIsNotLostInItsChild(boolean byCancel) {
        ManagedPool pool = open("core=1");
        Job child = held();
        Job afterwards = held();
        Future<?> parent = pool.submit(() -> {
            try {
                pool.submit(child).get();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            afterwards.run();
            return null;
        });
        child.awaitStarted();
        if (byCancel) {
            parent.cancel(true);
        } else {
            pool.shutdownNow();
        }
        child.release();
        afterwards.awaitInterrupted();
    }

    @Test
    void aWorkerRunsNoTaskOfAnotherPool() {
        ManagedPool other = open("core=1");
        Job blocker = occupy(other);
        Job gate = held();
        Future<Thread> parent = open("core=1").submit(() -> {
            gate.run();
            return other.submit(Thread::currentThread).get();
        });
        awaitParked(gate.finish().thread());
        blocker.release();
        assertThat(resultOf(parent)).isSameAs(blocker.thread());
    }
}
