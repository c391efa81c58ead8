package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Await;
import dev.bobbin.benchmarks.harness.Tally;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.pools.Ranked;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.openjdk.jmh.infra.Blackhole;

/** Loads that submit a batch as fast as they can, then wait for it. */
public final class Floods {
    /** The size of a flood: long enough that starting and ending it cost next to nothing per task. */
    public static final int TASKS = 200_000;

    private Floods() {}

    /** Submits futures that each count down one shared latch. */
    public static Workload latch(Pool pool, int tasks) {
        ExecutorService service = pool.service();
        return () -> {
            CountDownLatch latch = new CountDownLatch(tasks);
            Runnable task = latch::countDown;
            for (int i = 0; i < tasks; i++) {
                service.submit(task);
            }
            Await.open(latch);
            return tasks;
        };
    }

    /** Executes empty tasks. */
    public static Workload empty(Pool pool, int tasks) {
        return of(pool.service(), tasks, UnaryOperator.identity());
    }

    /** Executes tasks that do some work and then run the counter that they are given. */
    public static Workload of(Executor pool, int tasks, UnaryOperator<Runnable> work) {
        Tally tally = new Tally();
        Runnable task = work.apply(tally);
        return () -> {
            execute(pool, task, tasks);
            return tally.awaitBehind(pool, tasks);
        };
    }

    /** Submits empty tasks and ignores their futures. */
    public static Workload submitted(Pool pool, int tasks) {
        return of(pool.service()::submit, tasks, UnaryOperator.identity());
    }

    /** Executes empty tasks from several threads at once. */
    public static Workload producers(Pool pool, int producers) {
        ExecutorService service = pool.service();
        ExecutorService threads = Executors.newFixedThreadPool(producers);
        Tally tally = new Tally();
        int share = TASKS / producers;
        List<Callable<Object>> shares =
                Collections.nCopies(producers, Executors.callable(() -> execute(service, tally, share)));
        return new Workload() {
            @Override
            public long run() throws Exception {
                for (Future<Object> producer : threads.invokeAll(shares)) {
                    producer.get();
                }
                return tally.awaitBehind(service, (long) share * producers);
            }

            @Override
            public void close() {
                threads.shutdownNow();
            }
        };
    }

    /** Executes empty tasks while another thread reads the pool's statistics once a millisecond. */
    public static Workload watched(Pool pool) {
        Workload flood = empty(pool, TASKS);
        ScheduledExecutorService monitor = Executors.newSingleThreadScheduledExecutor();
        Future<?> reads = monitor.scheduleAtFixedRate(
                () -> Blackhole.consumeCPU(pool.statistics().getAsLong() & 1), 0, 1, TimeUnit.MILLISECONDS);
        return new Workload() {
            @Override
            public long run() throws Exception {
                if (reads.isDone()) {
                    reads.get();
                }
                return flood.run();
            }

            @Override
            public void close() {
                monitor.shutdownNow();
            }
        };
    }

    /** Executes one task that executes two more, and so on down to a depth. */
    public static Workload tree(Pool pool, int depth) {
        ExecutorService service = pool.service();
        Tally tally = new Tally();
        Runnable root = branch(service, tally, depth);
        return () -> {
            service.execute(root);
            return tally.await((2L << depth) - 1);
        };
    }

    /** Executes empty tasks, each on a lane chosen at random. */
    public static Workload lanes(Pool pool, int lanes, int tasks) {
        Executor[] choices = randomLanes(pool, lanes, tasks);
        Executor lowest = pool.lanes().apply(0);
        Tally tally = new Tally();
        return () -> {
            for (Executor lane : choices) {
                lane.execute(tally);
            }
            return tally.awaitBehind(lowest, tasks);
        };
    }

    /** Executes empty tasks that are {@link Comparable}, as many of each rank, in a random order. */
    public static Workload ranked(Pool pool, int ranks, int tasks) {
        ExecutorService service = pool.service();
        List<Integer> order = new ArrayList<>(IntStream.range(0, tasks).boxed().toList());
        Collections.shuffle(order, new Random(1));
        int[] choices = order.stream().mapToInt(place -> place % ranks).toArray();
        Tally tally = new Tally();
        return () -> {
            for (int rank : choices) {
                service.execute(new Ranked(rank, tally));
            }
            return tally.awaitBehind(last -> service.execute(new Ranked(ranks, last)), tasks);
        };
    }

    /** Executes a random mix: 90% empty tasks, 9% of about 1 µs and 1% of about 100 µs. */
    public static Workload mixed(Pool pool) {
        ExecutorService service = pool.service();
        Tally tally = new Tally();
        Runnable brief = Work.computing(1, tally);
        Runnable lengthy = Work.computing(100, tally);
        Runnable[] tasks = new SplittableRandom(1)
                .ints(20_000, 0, 100)
                .mapToObj(percentile -> percentile < 90 ? tally : percentile < 99 ? brief : lengthy)
                .toArray(Runnable[]::new);
        return () -> {
            for (Runnable task : tasks) {
                service.execute(task);
            }
            return tally.awaitBehind(service, tasks.length);
        };
    }

    /** Offers tasks of about 1 µs faster than the pool can run them. Only those that run count as tasks. */
    public static Workload saturating(Pool pool) {
        int offers = 20_000;
        ExecutorService service = pool.service();
        Tally tally = new Tally();
        Runnable task = Work.computing(1, tally);
        return () -> {
            long droppedBefore = pool.dropped().getAsLong();
            int refused = offer(service, task, offers);
            return tally.await(offers - refused - (pool.dropped().getAsLong() - droppedBefore));
        };
    }

    /** Returns how many of the calls threw. */
    static int offer(Executor pool, Runnable task, int times) {
        int refused = 0;
        for (int i = 0; i < times; i++) {
            try {
                pool.execute(task);
            } catch (RejectedExecutionException e) {
                refused++;
            }
        }
        return refused;
    }

    static Executor[] randomLanes(Pool pool, int lanes, int choices) {
        Executor[] all = IntStream.range(0, lanes).mapToObj(pool.lanes()).toArray(Executor[]::new);
        return new SplittableRandom(1)
                .ints(choices, 0, lanes)
                .mapToObj(i -> all[i])
                .toArray(Executor[]::new);
    }

    static void execute(Executor pool, Runnable task, int times) {
        for (int i = 0; i < times; i++) {
            pool.execute(task);
        }
    }

    private static Runnable branch(Executor pool, Tally tally, int depth) {
        if (depth == 0) {
            return tally;
        }
        Runnable child = branch(pool, tally, depth - 1);
        return () -> {
            pool.execute(child);
            pool.execute(child);
            tally.run();
        };
    }
}
