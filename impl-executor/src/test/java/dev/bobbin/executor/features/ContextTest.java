package dev.bobbin.executor.features;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Trace;
import dev.bobbin.executor.support.Way;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.Rejection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A propagator captures at submission and restores around the run. */
class ContextTest extends PoolTest {
    private final Baggage baggage = new Baggage();
    private final Parts carrying = Parts.none().withContext(List.of(baggage));

    @Test
    void everyWayOfSubmittingCarriesTheContextOfItsMoment() throws Exception {
        WiredPool pool = wire("core=1", carrying);
        Lease lease = pool.lease("consumer");
        for (ExecutorService view : List.of(
                pool,
                pool.withPriority(1),
                pool.withKey(1),
                lease,
                lease.withKey(1).withPriority(1))) {
            String context = "context " + baggage.captures;
            Baggage.carry(context);
            assertThat(resultOf(view.submit(Baggage::current))).isEqualTo(context);
            assertThat(resultOf(CompletableFuture.supplyAsync(Baggage::current, view)))
                    .isEqualTo(context);
            assertThat(view.<String>invokeAny(List.of(Baggage::current))).isEqualTo(context);
            assertThat(resultOf(
                            view.<String>invokeAll(List.of(Baggage::current)).get(0)))
                    .isEqualTo(context);
        }
        drain(pool);
        assertThat(List.of(baggage.captures, baggage.restores, baggage.closes)).allMatch(count -> count.get() == 20);
    }

    @Test
    void aPeriodicTimerCapturesOnceAndRestoresForEachRun() {
        WiredPool pool = wire("core=1", carrying);
        List<String> seen = new CopyOnWriteArrayList<>();
        Baggage.carry("scheduler");
        pool.scheduleWithFixedDelay(
                () -> {
                    seen.add(Baggage.current());
                    Baggage.carry("soiled");
                },
                1,
                1,
                MILLISECONDS);
        eventually(() -> assertThat(seen.size()).isGreaterThan(2));
        drain(pool);
        assertThat(seen).containsOnly("scheduler");
        assertThat(baggage.captures).hasValue(1);
        assertThat(baggage.closes).hasValue(seen.size());
    }

    @Test
    void theWorkerIsLeftCleanEvenByATaskThatThrows() {
        WiredPool pool = wire("core=1", carrying);
        Baggage.carry("secret");
        pool.execute(new Planned().asRunnable());
        pool.submit(new Planned().asCallable());
        pool.rewire(pool.config(), Parts.none());
        assertThat(resultOf(pool.submit(Baggage::current))).isNull();
    }

    @Test
    void afterCallerRunsTheCallersContextIsIntact() {
        WiredPool pool = wire("core=1 queue=synchronous", carrying.withPolicy(Rejection::runHere));
        occupy(pool);
        Baggage.carry("caller");
        pool.execute(() -> {
            assertThat(Baggage.current()).isEqualTo("caller");
            Baggage.carry("soiled");
        });
        assertThat(Baggage.current()).isEqualTo("caller");
    }

    @Test
    void aForwardedTaskTakesItsContextAlong() {
        ExecutorService elsewhere = open(Way.JDK_POOL);
        WiredPool pool = wire("core=1 queue=synchronous", carrying.withPolicy(rejection -> {
            elsewhere.execute(rejection.task());
            return Outcome.FORWARDED;
        }));
        occupy(pool);
        Baggage.carry("caller");
        assertThat(resultOf(pool.submit(Baggage::current))).isEqualTo("caller");
        assertThat(resultOf(CompletableFuture.supplyAsync(Baggage::current, pool)))
                .isEqualTo("caller");
    }

    @Test
    void anEditNeitherDropsNorDoublesTheContext() {
        ManagedPool pool = open("core=1", carrying);
        Job blocker = occupy(pool);
        Baggage.carry("before");
        Future<String> before = pool.submit(Baggage::current);
        change(pool, "queue=priority factory.prefix=new");
        Baggage.carry("after");
        Future<String> after = pool.submit(Baggage::current);
        blocker.release();
        drain(pool);
        assertThat(List.of(resultOf(before), resultOf(after))).containsExactly("before", "after");
        assertThat(List.of(baggage.captures, baggage.restores, baggage.closes)).allMatch(count -> count.get() == 3);
    }

    @Test
    void severalPropagatorsNest() {
        Trace trace = new Trace();
        Function<String, ContextPropagator> named = name -> () -> () -> {
            trace.task("open " + name).run();
            return trace.task("close " + name)::run;
        };
        WiredPool pool = wire("core=1", Parts.none().withContext(List.of(named.apply("a"), named.apply("b"))));
        pool.execute(trace.task("run"));
        drain(pool);
        assertThat(trace.order()).containsExactly("open a", "open b", "run", "close b", "close a");
    }

    @Test
    void aCaptureThatThrowsRefusesTheTask() {
        WiredPool pool = wire("core=1", Parts.none().withContext(List.of(() -> {
            throw new Planned();
        })));
        Lease lease = pool.lease("consumer");
        assertThatThrownBy(() -> lease.execute(NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasRootCauseInstanceOf(Planned.class);
        drain(lease);
    }

    @Test
    void aRestoreThatThrowsLeavesNoFutureHangingAndNoScopeOpen() {
        WiredPool pool = wire("core=1", Parts.none().withContext(List.of(baggage, () -> () -> {
            throw new Planned();
        })));
        Future<?> future = pool.submit(NOTHING);
        CompletableFuture<?> stage = CompletableFuture.runAsync(NOTHING, pool);
        drain(pool);
        assertThat(List.of(future, stage)).allMatch(Future::isDone);
        assertThat(baggage.closes).hasValue(baggage.restores.get());
    }
}
