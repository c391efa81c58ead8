package dev.bobbin.executor.support;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.sync.Clock;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Bounded waits. The bound is only reached by a test that fails, so it is generous. */
public final class Waits {
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("test.patience", 30));

    private Waits() {}

    /** Repeats the assertion until it holds. */
    public static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .atMost(PATIENCE)
                .untilAsserted(assertion);
    }

    public static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(PATIENCE.toNanos(), NANOSECONDS))
                    .as("%s opens", latch)
                    .isTrue();
        } catch (InterruptedException e) {
            throw new AssertionError("interrupted while waiting for a latch", e);
        }
    }

    public static <T> T resultOf(Future<T> future) {
        try {
            return future.get(PATIENCE.toNanos(), NANOSECONDS);
        } catch (InterruptedException | ExecutionException | TimeoutException e) {
            throw new AssertionError("no result from " + future, e);
        }
    }

    /** Returns what the future's task threw. */
    public static Throwable failureOf(Future<?> future) {
        Throwable thrown = catchThrowable(() -> future.get(PATIENCE.toNanos(), NANOSECONDS));
        assertThat(thrown).isInstanceOf(ExecutionException.class);
        return thrown.getCause();
    }

    public static void awaitCancelled(Future<?> future) {
        eventually(() -> assertThat(future.isCancelled()).as("is cancelled").isTrue());
    }

    /** Makes calls that must not hang, on a thread of their own so that the wait is bounded. */
    public static void promptly(Runnable calls) {
        Caller.running(calls).result();
    }

    public static void awaitTerminated(ExecutorService pool) {
        try {
            assertThat(pool.awaitTermination(PATIENCE.toNanos(), NANOSECONDS))
                    .as("%s terminates", pool)
                    .isTrue();
        } catch (InterruptedException e) {
            throw new AssertionError("interrupted while waiting for termination", e);
        }
    }

    /** Waits until nothing runs or waits, and every worker has parked. */
    public static void awaitIdle(ManagedPool pool) {
        eventually(() -> {
            assertThat(pool.stats().queueSize()).as("waiting").isZero();
            assertThat(pool.stats().activeCount()).as("running").isZero();
            assertThat(pool.activity().workers()).allMatch(Waits::isParked);
        });
    }

    public static void awaitParked(Thread thread) {
        eventually(() -> assertThat(thread).matches(Waits::isParked, "is parked"));
    }

    public static boolean isParked(Thread thread) {
        Thread.State state = thread.getState();
        return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
    }

    public static void awaitCollected(Collection<? extends WeakReference<?>> references) {
        eventually(() -> {
            System.gc();
            assertThat(references.stream()
                            .filter(reference -> !reference.refersTo(null))
                            .count())
                    .as("objects still reachable")
                    .isZero();
        });
    }

    public static long millisToRun(ThrowingRunnable action) {
        long start = System.nanoTime();
        assertThatCode(action::run).doesNotThrowAnyException();
        return NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    /** Moves the engine's clock forward, for every pool in this JVM. So tests here never run side by side. */
    public static void advance(Duration time) {
        Clock.advance(time.toNanos());
    }

    /** Lets real time go by, where {@link #advance} does not reach: in the JDK's pools, or inside a slow task. */
    public static void letPass(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }
}
