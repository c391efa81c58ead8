package dev.bobbin.executor.features;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.PATIENCE;
import static dev.bobbin.executor.support.Waits.awaitCancelled;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.promptly;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool.Aborted;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Callback;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Waits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A stop that hands no list back tells each waiter, or runs its task. */
class ForcedStopTest extends PoolTest {
    enum Stop {
        ABORT,
        INTERRUPTED_CLOSE,
        INTERRUPTED_CLOSE_OF_A_LEASE,
        EVICTION
    }

    private final WiredPool pool = wire("core=1", Parts.none().withContext(List.of(new Baggage())));
    private final Lease lease = pool.lease("consumer");

    static Stream<Arguments> everyStopAndPlace() {
        return Stream.of(Stop.values())
                .flatMap(stop -> Stream.of("queue", "key", "limit", "excess").map(place -> Arguments.of(stop, place)));
    }

    /** Takes the pool's thread, and returns a view whose tasks wait in the given place. */
    private PoolView waitingIn(String place) {
        change(pool, place.equals("limit") ? "owner.maxThreads=1" : "core=1");
        PoolView view = place.equals("key") ? lease.withKey("key") : lease;
        occupy(view);
        return view;
    }

    private void force(Stop stop, String place) {
        if (place.equals("excess")) {
            change(pool, "queue=array queue.capacity=1");
        }
        promptly(() -> {
            switch (stop) {
                case ABORT -> pool.abort();
                case EVICTION -> lease.evict(Duration.ZERO);
                default -> {
                    Thread.currentThread().interrupt();
                    (stop == Stop.INTERRUPTED_CLOSE ? pool : lease).close();
                }
            }
            assertThat(Thread.interrupted())
                    .as("the stopper's own interrupt")
                    .isEqualTo(stop.name().contains("CLOSE"));
        });
        awaitTerminated(lease);
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("everyStopAndPlace")
    void futuresAreCancelledAndPlainTasksDropped(Stop stop, String place) {
        PoolView view = waitingIn(place);
        Job job = quick();
        FutureTask<?> foreign = new FutureTask<>(job, null);
        view.execute(foreign);
        view.execute(job);
        List<Future<?>> futures = List.of(
                foreign,
                view.submit(job),
                view.submitCompletable(job.asCallable()),
                view.schedule(job, 1, DAYS),
                view.scheduleAtFixedRate(job, 0, 1, DAYS));
        force(stop, place);
        futures.forEach(Waits::awaitCancelled);
        assertThat(job.runs()).isZero();
        assertThat(reports.messages()).as("the drop is logged").anyMatch(message -> message.contains("dropped"));
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("everyStopAndPlace")
    void aTaskThatWrapsAFutureRunsInterruptedInItsContext(Stop stop, String place) throws Exception {
        PoolView view = waitingIn(place);
        Baggage.carry("submitter");
        Supplier<String> look = () -> Baggage.current() + " " + Thread.interrupted();
        ExecutorCompletionService<String> service = new ExecutorCompletionService<>(view);
        List<Future<String>> waiters = List.of(
                CompletableFuture.supplyAsync(look, view),
                service.submit(look::get),
                CompletableFuture.completedFuture("").thenApplyAsync(unused -> look.get(), view));
        force(stop, place);
        assertThat(waiters).extracting(Waits::resultOf).containsOnly("submitter true");
        assertThat(service.poll(PATIENCE.toSeconds(), SECONDS)).isSameAs(waiters.get(1));
    }

    @ParameterizedTest
    @EnumSource
    void theLaterStagesOfAChainEndToo(Stop stop) {
        PoolView view = waitingIn("queue");
        List<CompletableFuture<?>> ends = List.of(
                CompletableFuture.runAsync(NOTHING, view).thenRunAsync(NOTHING, view),
                view.submitCompletable(() -> 1).thenRunAsync(NOTHING).whenCompleteAsync((value, failure) -> {}));
        force(stop, "queue");
        eventually(() -> assertThat(ends).allMatch(CompletableFuture::isCompletedExceptionally));
    }

    @ParameterizedTest
    @EnumSource
    void aCancelThatThrowsKeepsNoOtherWaiterFromBeingTold(Stop stop) {
        reports.expect(StackOverflowError.class);
        PoolView view = waitingIn("queue");
        view.execute(new Callback(() -> {
            throw new StackOverflowError();
        }));
        Future<?> future = view.submit(NOTHING);
        force(stop, "queue");
        awaitCancelled(future);
    }

    @ParameterizedTest
    @EnumSource
    void invokeAllAndInvokeAnyReturn(Stop stop) {
        PoolView view = waitingIn("queue");
        List<Callable<String>> tasks = List.of(() -> "a", () -> "b");
        Caller<List<Future<String>>> all = Caller.calling(() -> view.invokeAll(tasks));
        Caller<String> any = Caller.calling(() -> view.invokeAny(tasks));
        eventually(() -> assertThat(pool.stats().queueSize()).isEqualTo(4));
        force(stop, "queue");
        assertThat(all.result()).allMatch(Future::isCancelled);
        assertThat(any.failure()).isInstanceOf(ExecutionException.class);
    }

    @Test
    void abortCountsWhatItDid() {
        Job running = occupy(pool);
        IntStream.range(0, 3).forEach(i -> pool.submit(NOTHING));
        IntStream.range(0, 2).forEach(i -> CompletableFuture.runAsync(NOTHING, pool));
        pool.execute(NOTHING);
        assertThat(pool.abort()).isEqualTo(new Aborted(3, 2, 1));
        running.awaitInterrupted();
        assertThat(pool.abort()).isEqualTo(new Aborted(0, 0, 0));
    }

    @Test
    void evictionReturnsWhatWillNeverRunAndSparesOtherLeases() {
        Job blocker = occupy(pool);
        Job plain = quick();
        lease.execute(plain);
        Runnable future = (Runnable) lease.submit(NOTHING);
        Future<?> stage = CompletableFuture.runAsync(NOTHING, lease);
        Future<Boolean> others = CompletableFuture.supplyAsync(Thread::interrupted, pool.lease("other"));
        assertThat(lease.evict(Duration.ZERO)).containsExactly(plain, future);
        assertThat(blocker.finish().wasInterrupted()).isFalse();
        resultOf(stage);
        assertThat(resultOf(others)).isFalse();
    }
}
