package dev.bobbin.benchmarks.workloads;

import dev.bobbin.executor.Pools;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

/**
 * Makes a pool, runs one task and then a burst, and prints the nanoseconds to the end of each. It has no lambda and no
 * string concatenation, either of which would load for a pool what the pool must be charged for.
 */
public final class ColdProgram implements Runnable {
    static final int TASKS = 100_000;

    private final CountDownLatch done;

    private ColdProgram(int tasks) {
        done = new CountDownLatch(tasks);
    }

    /** Takes the name of the pool. */
    public static void main(String[] arguments) throws InterruptedException {
        ColdProgram first = new ColdProgram(1);
        ColdProgram burst = new ColdProgram(TASKS - 1);
        long start = System.nanoTime();
        ExecutorService pool = open(arguments[0]);
        first.submitAll(pool);
        long firstDone = System.nanoTime();
        burst.submitAll(pool);
        long allDone = System.nanoTime();
        System.out.println(firstDone - start);
        System.out.println(allDone - start);
        pool.shutdown();
    }

    @Override
    public void run() {
        done.countDown();
    }

    private static ExecutorService open(String name) {
        return switch (name) {
            case "bobbin" -> Pools.fixed(4);
            case "jdk" -> Executors.newFixedThreadPool(4);
            case "forkjoin" -> new ForkJoinPool(4);
            default -> throw new IllegalArgumentException(name);
        };
    }

    private void submitAll(ExecutorService pool) throws InterruptedException {
        for (long left = done.getCount(); left > 0; left--) {
            pool.submit(this);
        }
        if (!done.await(15, TimeUnit.SECONDS)) {
            pool.shutdownNow();
            throw new IllegalStateException("Some tasks never ran");
        }
    }
}
