package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.advance;
import static dev.bobbin.executor.support.Waits.awaitCancelled;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.promptly;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolListener;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Callback;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Code that the pool calls back may be slow or take locks, and then holds up nobody else. */
class OthersCodeTest extends PoolTest {
    private static final Duration TOO_LONG = Duration.ofHours(2);

    /** What makes the pool look at a waiting future, or cancel it. */
    enum Look {
        QUEUE_TIMEOUT,
        PURGE,
        FULL_POOL,
        DISCARD_OLDEST,
        SWAP,
        CANCEL_WAITING,
        EVICTION,
        MONITORING
    }

    /** A future that guards its state with its monitor, as many older ones do. */
    private static final class Guarded extends FutureTask<Void> {
        volatile boolean asked;

        Guarded() {
            super(() -> null);
        }

        private void passMonitor() {
            asked = true;
            synchronized (this) {
                notifyAll();
            }
        }

        @Override
        public boolean isCancelled() {
            passMonitor();
            return super.isCancelled();
        }

        @Override
        public boolean cancel(boolean interrupt) {
            passMonitor();
            return super.cancel(interrupt);
        }
    }

    /** Uses all that a lock or the timer thread could hold up. It adds threads, so the busy ones do not matter. */
    private void assertServes(ManagedPool pool) {
        change(pool, "core=4 max=4 queue.capacity=64 runTimeout=1h");
        eventually(() -> assertThatCode(() -> resultOf(pool.withKey("fresh").submit(NOTHING)))
                .doesNotThrowAnyException());
        resultOf(pool.schedule(NOTHING, 1, MILLISECONDS));
        assertThat(pool.stats().poolSize()).isPositive();
        assertThat(pool.activity().workers()).isNotEmpty();
        assertThat(pool.remove(() -> {})).isFalse();
    }

    static Stream<Arguments> everyLook() {
        return Stream.of(Look.values()).flatMap(look -> Stream.of(Arguments.of(look, false), Arguments.of(look, true)));
    }

    @ParameterizedTest(name = "{0}, behind a key {1}")
    @MethodSource("everyLook")
    void aThreadThatHoldsItsFuturesMonitorCanUseThePool(Look look, boolean keyed) {
        String policy = look == Look.DISCARD_OLDEST ? "discard-oldest" : "abort";
        WiredPool pool = (WiredPool) open("core=1 queue.capacity=1 queueTimeout=1h policy=" + policy);
        Lease lease = pool.lease("consumer");
        Guarded future = new Guarded();
        occupy(pool.withKey("key"));
        (keyed ? lease.withKey("key") : lease).execute(future);
        future.asked = false;
        promptly(() -> {
            synchronized (future) {
                Caller<Object> looker = Caller.running(() -> provoke(look, pool, lease));
                eventually(() -> assertThat(future.asked || (look != Look.QUEUE_TIMEOUT && looker.isDone()))
                        .isTrue());
                assertServes(pool);
            }
        });
    }

    private static void provoke(Look look, ManagedPool pool, Lease lease) {
        switch (look) {
            case QUEUE_TIMEOUT -> advance(TOO_LONG);
            case PURGE -> pool.purge();
            case FULL_POOL, DISCARD_OLDEST -> mayBeRejected(() -> pool.execute(NOTHING));
            case SWAP -> change(pool, "queue=priority");
            case CANCEL_WAITING -> pool.cancelWaiting("consumer");
            case EVICTION -> lease.evict(Duration.ZERO);
            case MONITORING -> assertThat(pool.activity().running()).hasSameSizeAs(pool.waitingTasks());
        }
    }

    /** Lets a future expire whose callback, of the given kind, then keeps its thread. */
    private ManagedPool withAStuckCallback(String kind) {
        ManagedPool pool = open("core=1 queueTimeout=1h");
        occupy(pool);
        Job callback = held();
        switch (kind) {
            case "done" -> pool.execute(new Callback(callback));
            case "stage" -> pool.submitCompletable(() -> 1).whenComplete((value, failure) -> callback.run());
            default -> {
                Runnable first = (Runnable) pool.submit(NOTHING);
                pool.addListener(new PoolListener() {
                    @Override
                    public void onDrop(Runnable task) {
                        if (task.equals(first)) {
                            callback.run();
                        }
                    }
                });
            }
        }
        advance(TOO_LONG);
        callback.awaitStarted();
        return pool;
    }

    private static void awaitAdmitted(Runnable submission) {
        eventually(() -> assertThatCode(submission::run).doesNotThrowAnyException());
    }

    @ParameterizedTest
    @ValueSource(strings = {"done", "stage", "listener"})
    void theSlowCallbackOfAnExpiredFutureDelaysNoTimerAndNoDeadline(String kind) {
        ManagedPool pool = withAStuckCallback(kind);
        awaitAdmitted(() -> pool.submit(NOTHING).cancel(false));
        Future<?> next = pool.submit(NOTHING);
        advance(TOO_LONG);
        awaitCancelled(next);
        promptly(() -> assertServes(pool));
        change(pool, "runTimeout=5ms");
        occupy(pool).awaitInterrupted();
    }

    @ParameterizedTest
    @ValueSource(strings = {"done", "stage", "listener"})
    void oneSlowCallbackKeepsNoOtherFutureFromExpiring(String kind) {
        ManagedPool pool = withAStuckCallback(kind);
        Callback foreign = new Callback(NOTHING);
        awaitAdmitted(() -> pool.execute(foreign));
        Future<?> completable = pool.submitCompletable(() -> 1);
        advance(TOO_LONG);
        eventually(() -> {
            advance(Duration.ofSeconds(1));
            assertThat(List.of(foreign, completable)).allMatch(Future::isCancelled);
        });
    }

    @Test
    void aCallbackMayUseThePoolThatCancelledItsFuture() {
        ManagedPool pool = open("core=1 queueTimeout=1h");
        occupy(pool);
        FutureTask<?> use = new FutureTask<>(() -> assertServes(pool), null);
        pool.execute(new Callback(use));
        advance(TOO_LONG);
        resultOf(use);
    }

    @Test
    void aSlowRejectionListenerHoldsUpItsSubmitterOnly() {
        ManagedPool pool = open("core=1 queue.capacity=1");
        occupy(pool);
        pool.execute(NOTHING);
        Job listening = held();
        pool.addListener(new PoolListener() {
            @Override
            public void onRejection(Runnable task, Outcome outcome) {
                listening.run();
            }
        });
        Caller.running(() -> pool.execute(NOTHING));
        listening.awaitStarted();
        promptly(() -> assertServes(pool));
    }

    @Test
    void aSlowTerminationListenerHoldsNoLock() {
        ManagedPool pool = open("core=1");
        Job listening = held();
        pool.addListener(new PoolListener() {
            @Override
            public void onTermination() {
                listening.run();
            }
        });
        Caller.running(pool::shutdown);
        listening.awaitStarted();
        promptly(() -> {
            assertThat(pool.shutdownNow()).isEmpty();
            assertThat(pool.stats().poolSize()).isZero();
            assertRejected(() -> pool.execute(NOTHING));
        });
    }

    @Test
    void aKeyWithASlowHashCodeHoldsUpItsSubmitterOnly() {
        ManagedPool pool = open("core=1");
        Job hashing = held();
        Object key = new Object() {
            @Override
            public int hashCode() {
                hashing.run();
                return 1;
            }
        };
        Caller.running(() -> pool.withKey(key).execute(NOTHING));
        hashing.awaitStarted();
        promptly(() -> assertServes(pool));
    }

    @Test
    void aThreadFactoryThatIsSlowForOneSubmitterHoldsUpNoOther() {
        Job making = held();
        ManagedPool pool = open("core=2", Parts.none().withThreadFactory(work -> {
            if (making.runs() == 0) {
                making.run();
            }
            return new Thread(work);
        }));
        Caller.running(() -> pool.execute(NOTHING));
        making.awaitStarted();
        promptly(() -> assertServes(pool));
    }

    @Test
    void aKeyWithASlowEqualsHoldsUpItsSubmitterOnly() {
        ManagedPool pool = open("core=1");
        String key = "key";
        occupy(pool.withKey(key));
        Job comparing = held();
        Object equal = new Object() {
            @Override
            public int hashCode() {
                return key.hashCode();
            }

            @Override
            public boolean equals(Object other) {
                comparing.run();
                return key.equals(other);
            }
        };
        Caller.running(() -> pool.withKey(equal).execute(NOTHING));
        comparing.awaitStarted();
        promptly(() -> assertServes(pool));
    }
}
