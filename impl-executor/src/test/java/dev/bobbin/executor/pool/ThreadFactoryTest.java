package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.await;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolStats;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a pool does with its thread factory, and with one that fails. */
class ThreadFactoryTest extends PoolTest {
    private final AtomicBoolean broken = new AtomicBoolean();

    enum Fault {
        THROWS,
        RETURNS_NULL,
        CANNOT_START;

        Thread strike() {
            return switch (this) {
                case THROWS -> throw new Planned();
                case RETURNS_NULL -> null;
                case CANNOT_START ->
                    new Thread() {
                        @Override
                        public synchronized void start() {
                            Error exhausted = new OutOfMemoryError("no native thread");
                            exhausted.initCause(new Planned());
                            throw exhausted;
                        }
                    };
            };
        }
    }

    private ManagedPool openBreakable(String settings, Fault fault) {
        reports.expect(NullPointerException.class);
        return open(settings, Parts.none().withThreadFactory(work -> broken.get() ? fault.strike() : new Thread(work)));
    }

    @ParameterizedTest
    @EnumSource
    void ifTheFirstThreadCannotStartTheCallerIsToldAndTheNextTaskWorks(Fault fault) {
        for (String shape : List.of("core=1", "core=0 max=1", "core=0 max=2 growth=eager", "preset=cached")) {
            ManagedPool pool = openBreakable(shape, fault);
            Job refused = quick();
            broken.set(true);
            assertRejected(() -> pool.execute(refused));
            assertThat(pool.stats())
                    .extracting(
                            PoolStats::poolSize, PoolStats::largestPoolSize, PoolStats::queueSize, PoolStats::taskCount)
                    .containsExactly(0, 0, 0, 0L);
            broken.set(false);
            assertThat(resultOf(pool.submit(() -> "works"))).isEqualTo("works");
            drain(pool);
            assertThat(refused.runs()).isZero();
        }
    }

    @Test
    void theRefusalCarriesTheFactorysException() {
        broken.set(true);
        assertThatThrownBy(() -> openBreakable("core=1", Fault.THROWS).execute(NOTHING))
                .hasRootCauseInstanceOf(Planned.class);
    }

    @ParameterizedTest
    @EnumSource
    void ifAWorkerExistsTheTaskIsQueued(Fault fault) {
        ManagedPool pool = openBreakable("core=2", fault);
        Job blocker = occupy(pool);
        broken.set(true);
        Future<String> queued = pool.submit(() -> "ran");
        assertThat(pool.prestartCoreThread()).isFalse();
        assertThat(pool.stats().poolSize()).isOne();
        blocker.release();
        assertThat(resultOf(queued)).isEqualTo("ran");
    }

    @ParameterizedTest
    @EnumSource
    void aTimerIsRefusedIfNoThreadCouldRunIt(Fault fault) {
        ManagedPool pool = openBreakable("core=1", fault);
        broken.set(true);
        assertRejected(() -> pool.schedule(NOTHING, 1, DAYS));
        drain(pool);
    }

    @ParameterizedTest
    @EnumSource
    void theBacklogOutlivesAFailedTaskThoughNoReplacementCanStart(Fault fault) {
        ManagedPool pool = openBreakable("core=1", fault);
        Job blocker = occupy(pool);
        broken.set(true);
        pool.execute(new Planned().asRunnable());
        Future<String> behind = pool.submit(() -> "ran");
        blocker.release();
        assertThat(resultOf(behind)).isEqualTo("ran");
    }

    @ParameterizedTest
    @EnumSource
    void aSwapToABrokenFactoryStrandsNoTask(Fault fault) {
        reports.expect(NullPointerException.class);
        WiredPool pool = wire("core=1", Parts.none());
        Job blocker = occupy(pool);
        Future<String> behind = pool.submit(() -> "ran");
        pool.rewire(pool.config(), Parts.none().withThreadFactory(work -> fault.strike()));
        blocker.release();
        assertThat(resultOf(behind)).isEqualTo("ran");
    }

    @Test
    void aFailureReachesTheThreadsOwnHandlerEvenIfThatThrowsToo() {
        List<Throwable> handled = new CopyOnWriteArrayList<>();
        ManagedPool pool = open("core=1", Parts.none().withThreadFactory(work -> {
            Thread thread = new Thread(work);
            thread.setUncaughtExceptionHandler((worker, failure) -> {
                handled.add(failure);
                throw new Planned();
            });
            return thread;
        }));
        Planned failure = new Planned();
        pool.execute(failure.asRunnable());
        failureOf(pool.submit(new Planned().asCallable()));
        eventually(() -> assertThat(handled).containsExactly(failure));
    }

    @Test
    void aFactoryMayWrapTheWorkerAndLookAtThePool() {
        AtomicReference<ManagedPool> self = new AtomicReference<>();
        self.set(open("core=1", Parts.none().withThreadFactory(work -> {
            String name = self.get().name() + self.get().stats().completedCount();
            return new Thread(() -> {
                Baggage.carry(name);
                work.run();
            });
        })));
        assertThat(resultOf(self.get().submit(Baggage::current))).isEqualTo("tested0");
    }

    @Test
    void threadsAreNamedAfterThePoolAndAreNoDaemons() {
        ManagedPool pool = open("name=orders core=2");
        assertThat(List.of(occupy(pool).thread(), occupy(pool).thread()))
                .noneMatch(Thread::isDaemon)
                .extracting(Thread::getName)
                .containsExactly("orders-1", "orders-2");
    }

    @Test
    void theFactorysSettingsReachTheThread() {
        Thread thread = occupy(open("factory.prefix=io factory.daemon=true factory.priority=3"))
                .thread();
        assertThat(thread.getName()).isEqualTo("io-1");
        assertThat(thread.isDaemon()).isTrue();
        assertThat(thread.getPriority()).isEqualTo(3);
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void virtualThreadsAreBoundedByMax() throws ReflectiveOperationException {
        ManagedPool pool = open("core=1 max=3 queue=synchronous factory=virtual");
        for (Job job : executeMany(pool, 3, this::held)) {
            assertThat(Thread.class
                            .getMethod("isVirtual")
                            .invoke(job.awaitStarted().thread()))
                    .isEqualTo(true);
        }
        assertRejected(() -> pool.execute(NOTHING));
    }

    @Test
    void aThreadThatTheFactoryStartedItselfRunsNothing() {
        CountDownLatch refused = new CountDownLatch(1);
        CompletableFuture<Throwable> ended = new CompletableFuture<>();
        ManagedPool pool = open("core=1", Parts.none().withThreadFactory(work -> {
            Thread thread = new Thread(() -> {
                await(refused);
                ended.complete(catchThrowable(work::run));
            });
            thread.start();
            return thread;
        }));
        Job job = quick();
        assertRejected(() -> pool.execute(job));
        refused.countDown();
        resultOf(ended);
        assertThat(job.runs()).isZero();
        reports.expect(IllegalThreadStateException.class);
    }
}
