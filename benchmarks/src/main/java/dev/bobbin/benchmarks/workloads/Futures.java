package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Loads that wait for their tasks' results, which also shows that the tasks ran. */
public final class Futures {
    private static final Callable<Integer> ONE = () -> 1;

    private Futures() {}

    /** Submits one task at a time and waits for it. */
    public static Workload roundTrips(Pool pool) {
        int trips = 100;
        ExecutorService service = pool.service();
        return () -> {
            int sum = 0;
            for (int i = 0; i < trips; i++) {
                sum += service.submit(ONE).get();
            }
            return checked(sum, trips);
        };
    }

    /** Calls {@code invokeAll} and reads every result. */
    public static Workload invokeAll(Pool pool, int tasks) {
        List<Callable<Integer>> batch = Collections.nCopies(tasks, ONE);
        return () -> {
            int sum = 0;
            for (Future<Integer> future : pool.service().invokeAll(batch)) {
                sum += future.get();
            }
            return checked(sum, tasks);
        };
    }

    /** Starts pipelines of asynchronous stages, then joins them all. */
    public static Workload pipelines(Pool pool, int pipelines, int stages) {
        Executor executor = pool.service();
        return () -> {
            List<CompletableFuture<Integer>> ends = new ArrayList<>(pipelines);
            for (int i = 0; i < pipelines; i++) {
                CompletableFuture<Integer> end = CompletableFuture.supplyAsync(() -> 1, executor);
                for (int stage = 1; stage < stages; stage++) {
                    end = end.thenApplyAsync(passed -> passed + 1, executor);
                }
                ends.add(end);
            }
            int sum = 0;
            for (CompletableFuture<Integer> end : ends) {
                sum += end.get();
            }
            return checked(sum, pipelines * stages);
        };
    }

    /** Builds one chain of asynchronous stages, then starts it, so that each stage is submitted by the one before. */
    public static Workload chain(Pool pool, int stages) {
        Executor executor = pool.service();
        return () -> {
            CompletableFuture<Integer> start = new CompletableFuture<>();
            CompletableFuture<Integer> end = start;
            for (int stage = 0; stage < stages; stage++) {
                end = end.thenApplyAsync(passed -> passed + 1, executor);
            }
            start.complete(0);
            return checked(end.get(), stages);
        };
    }

    /** Starts futures of about 1 µs and joins them, as a request that fans out does. The request counts as one task. */
    public static Workload joined(Pool pool, int futures) {
        Executor executor = pool.service();
        Runnable work = Work.computing(1, () -> {});
        return () -> {
            CompletableFuture<?>[] parts = new CompletableFuture<?>[futures];
            for (int i = 0; i < futures; i++) {
                parts[i] = CompletableFuture.runAsync(work, executor);
            }
            CompletableFuture.allOf(parts).get();
            return 1;
        };
    }

    private static long checked(int counted, int expected) {
        if (counted != expected) {
            throw new IllegalStateException("Expected " + expected + " runs, but counted " + counted);
        }
        return expected;
    }
}
