package dev.bobbin.itests.engine.races;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolListener;
import dev.bobbin.api.RunState;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** The pieces that race scenarios are made of. Nothing here has a time-out, or touches more shared state than it must. */
final class Scenario {
    /** Simulated time stays below this unless a time-out, even one of the engine's own, made up for a lost wake-up. */
    static final long NO_TIME_OUT = MILLISECONDS.toNanos(500);

    private Scenario() {}

    static WiredPool open(PoolConfig config) {
        return Pools.wire(config, Parts.none());
    }

    /** Shuts down and waits for termination. Only after its checks, since a shutdown wakes every worker. */
    static void finish(ThreadPool pool) throws InterruptedException {
        CountDownLatch terminated = new CountDownLatch(1);
        if (pool instanceof ManagedPool managed) {
            managed.addListener(new PoolListener() {
                @Override
                public void onTermination() {
                    terminated.countDown();
                }
            });
        }
        pool.shutdown();
        if (pool instanceof ManagedPool && pool.runState().compareTo(RunState.TIDYING) < 0) {
            terminated.await();
        }
        assertThat(pool.awaitTermination(1, DAYS)).isTrue();
    }

    static <T> Future<T> meanwhile(Callable<T> action) {
        FutureTask<T> result = new FutureTask<>(action);
        new Thread(result).start();
        return result;
    }

    static Future<?> meanwhileRun(Runnable action) {
        return meanwhile(Executors.callable(action));
    }

    /** A task that counts its runs. */
    static final class Counted implements Runnable {
        private final AtomicInteger runs = new AtomicInteger();
        private final CountDownLatch ran = new CountDownLatch(1);

        @Override
        public void run() {
            runs.incrementAndGet();
            ran.countDown();
        }

        /** Executes this task, and returns 1 if it was accepted and 0 if not. */
        int offerTo(Executor pool) {
            try {
                pool.execute(this);
                return 1;
            } catch (RejectedExecutionException refused) {
                return 0;
            }
        }

        void awaitRun() throws InterruptedException {
            ran.await();
        }

        int runs() {
            return runs.get();
        }
    }
}
