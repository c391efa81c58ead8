package dev.bobbin.runtime;

import static dev.bobbin.runtime.Fakes.PATIENCE;
import static dev.bobbin.runtime.Fakes.config;
import static dev.bobbin.runtime.Fakes.nothing;
import static dev.bobbin.runtime.Fakes.selection;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.RejectionPolicy;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each test has a pool whose one worker is busy and whose queue, of one place, is full. */
class StandInsTest {
    private static final Duration FOR_EVER = Duration.ofHours(1);

    private final Semaphore gate = new Semaphore(0);
    private StandIns standIns;
    private WiredPool pool;
    private Future<?> queued;

    @AfterEach
    void stop() {
        gate.release();
        pool.shutdownNow();
    }

    @Test
    void abortRefuses() {
        fill(FOR_EVER, "policy=abort");

        assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void callerRunsRunsOnTheCallerLongAfterItsBundleHasLeft() throws Exception {
        fill(Duration.ZERO, "policy=caller-runs");

        assertThat(pool.submit(Thread::currentThread).get()).isSameAs(Thread.currentThread());
    }

    @Test
    void discardCancelsTheNewTask() {
        fill(Duration.ZERO, "policy=discard");

        assertThat(pool.submit(() -> {})).isCancelled();
    }

    @Test
    void discardOldestCancelsTheQueuedTask() {
        fill(Duration.ZERO, "policy=discard-oldest");

        assertThat(pool.submit(() -> {})).isNotDone();
        assertThat(queued).isCancelled();
    }

    @Test
    void blockWaitsForRoom() {
        fill(Duration.ZERO, "policy=block", "policy.timeout=1h");
        Future<Integer> submitter = waitingSubmitter(() -> pool.submit(() -> 42).get());

        gate.release();

        assertThat(submitter).succeedsWithin(PATIENCE).isEqualTo(42);
    }

    @Test
    void blockKeepsItsTimeout() {
        fill(FOR_EVER, "policy=block", "policy.timeout=1ms");

        assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void aSubmitterWaitsForAnotherPolicyAndGetsItsAnswer() {
        fill(FOR_EVER, "policy=acme");
        Future<Boolean> submitter = waitingSubmitter(() -> pool.submit(() -> {}).isCancelled());

        rewire(selection(pool.config(), PartKind.POLICY, "acme", (RejectionPolicy) rejection -> Outcome.DROPPED));

        assertThat(submitter).succeedsWithin(PATIENCE).isEqualTo(true);
    }

    @Test
    void aPolicyThatStaysAwayRefuses() {
        fill(Duration.ofMillis(20), "policy=acme");

        assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void aSubmitterWaitsForAPropagatorAndUsesItEvenIfInterrupted() {
        fill(Duration.ZERO, "policy=discard");
        standIns = new StandIns(FOR_EVER);
        PoolConfig config = pool.config().with(Map.of("context", "acme"));
        rewire(nothing(config));
        Future<Boolean> submitter = waitingSubmitter(() -> {
            Thread.currentThread().interrupt();
            pool.submit(() -> {});
            return Thread.interrupted();
        });
        AtomicInteger captures = new AtomicInteger();
        ContextPropagator returned = () -> {
            captures.incrementAndGet();
            return () -> () -> {};
        };

        rewire(nothing(config.with(Map.of("keepAlive", "9s"))));
        rewire(selection(config, PartKind.CONTEXT, "acme", returned));

        assertThat(submitter).succeedsWithin(PATIENCE).isEqualTo(true);
        assertThat(captures).hasValue(1);
    }

    @Test
    void aPropagatorThatStaysAwayCarriesNothing() {
        fill(Duration.ofMillis(20), "policy=discard", "context=acme");

        assertThat(pool.submit(() -> {})).isCancelled();
    }

    @Test
    void platformThreadsStandInForAFactory() {
        fill(FOR_EVER, "factory=acme", "factory.colour=red", "factory.prefix=acme");

        assertThat(pool.activity().running())
                .hasSize(1)
                .allMatch(task -> task.thread().getName().equals("acme-1"));
    }

    private void fill(Duration grace, String... settings) {
        PoolConfig config = config(settings).with(Map.of("core", 1, "queue.capacity", 1));
        standIns = new StandIns(grace);
        pool = Pools.wire(config, standIns.complete(nothing(config)));
        standIns.commit(nothing(config));
        pool.execute(gate::acquireUninterruptibly);
        await().atMost(PATIENCE).until(gate::hasQueuedThreads);
        queued = pool.submit(() -> {});
    }

    private void rewire(Selection selection) {
        pool.rewire(selection.config(), standIns.complete(selection));
        standIns.commit(selection);
    }

    private static <T> Future<T> waitingSubmitter(Callable<T> submission) {
        FutureTask<T> result = new FutureTask<>(submission);
        Thread thread = new Thread(result);
        thread.setDaemon(true);
        thread.start();
        await().atMost(PATIENCE).until(() -> thread.getState() == Thread.State.TIMED_WAITING);
        return result;
    }
}
