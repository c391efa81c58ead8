package dev.bobbin.itests.engine;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Waits.advance;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.letPass;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.Waits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The programs of {@link FullHeapTest}. While the heap is full they use nothing that needs memory but the pool. */
final class OutOfMemory {
    private static final AtomicInteger RUNS = new AtomicInteger();
    private static final Runnable COUNTED = RUNS::incrementAndGet;
    private static final Duration SPELL = Duration.ofMillis(200);

    private OutOfMemory() {}

    public static void main(String[] arguments) {
        Program.exitAfter(() -> {
            letPass(Duration.ofNanos(1));
            Heap.free();
            switch (arguments[0]) {
                case "swap" -> swapWithEverMoreMemory(arguments[1]);
                case "overfill" -> swapAQueueThatFilledTheHeap(arguments[1], arguments[2]);
                case "timers" -> timers();
                case "hog" -> hog(arguments[1]);
                default -> traffic();
            }
        });
    }

    private static Job occupy(Executor pool) {
        Job blocker = new Job("blocker");
        pool.execute(blocker);
        return blocker.awaitStarted();
    }

    private static void assertWorksAndTerminates(ManagedPool pool) {
        resultOf(pool.withKey("key").submit(() -> {}));
        resultOf(pool.schedule(() -> {}, 1, MILLISECONDS));
        pool.shutdown();
        awaitTerminated(pool);
    }

    private static PoolConfig unbounded(String queue) {
        return config("core=1 queue.capacity=unbounded queue=" + queue);
    }

    /** Frees the heap after the attempt, and returns whether the edit was made. */
    private static boolean trySwap(ManagedPool pool, PoolConfig next) {
        boolean swapped = true;
        try {
            pool.reconfigure(next);
        } catch (OutOfMemoryError | IllegalArgumentException refusal) {
            swapped = false;
        }
        Heap.free();
        assertThat(pool.config().equals(next)).as("the edit is in force").isEqualTo(swapped);
        return swapped;
    }

    private static void assertAllRun(ManagedPool pool, Job blocker, int accepted) {
        blocker.release();
        eventually(() -> assertThat(RUNS).hasValue(accepted));
        assertWorksAndTerminates(pool);
        assertThat(RUNS).hasValue(accepted);
    }

    /** The JVM never links a class or a lambda again that it once had no memory for, so each is used beforehand. */
    private static void rehearse(String before, String after) {
        ManagedPool pool = Pools.create(unbounded(before));
        occupy(pool);
        IntStream.range(0, 2000)
                .forEach(i -> pool.withOwner("o" + i % 8).withPriority(i).submit(COUNTED));
        pool.reconfigure(unbounded(after));
        pool.shutdownNow();
    }

    /** Memory runs out at a later step of each attempt. */
    private static void swapWithEverMoreMemory(String queue) {
        int backlog = 40_000;
        PoolConfig next = unbounded(queue);
        rehearse("linked", queue);
        ManagedPool pool = Pools.create(unbounded("linked"));
        Job blocker = occupy(pool);
        IntStream.range(0, backlog)
                .forEach(i -> pool.withOwner("o" + i % 8).withPriority(i % 8).submit(COUNTED));
        int spare = 20_000;
        do {
            spare += spare / 2;
            Heap.fillAllBut(spare);
        } while (!trySwap(pool, next));
        assertAllRun(pool, blocker, backlog);
    }

    private static void swapAQueueThatFilledTheHeap(String before, String after) {
        PoolConfig next = unbounded(after);
        rehearse(before, after);
        ManagedPool pool = Pools.create(unbounded(before));
        Job blocker = occupy(pool);
        Heap.fillAllBut(500_000);
        int accepted = 0;
        try {
            for (; ; accepted++) {
                pool.withPriority(accepted).submit(COUNTED);
            }
        } catch (OutOfMemoryError | RejectedExecutionException full) {
            trySwap(pool, next);
            assertThat(trySwap(pool, next)).as("swapped once there is memory").isTrue();
        }
        assertAllRun(pool, blocker, accepted);
    }

    private static void timers() {
        ManagedPool pool = Pools.create(config("preset=scheduled core=2 runTimeout=2s"));
        Future<?> periodic = pool.scheduleAtFixedRate(COUNTED, 0, 20, MILLISECONDS);
        eventually(() -> assertThat(RUNS).hasPositiveValue());
        List<Future<?>> timers = IntStream.range(0, 40)
                .<Future<?>>mapToObj(i -> pool.withKey(i % 2).schedule(COUNTED, 15L * i, MILLISECONDS))
                .toList();
        Heap.fill();
        letPass(SPELL);
        Heap.free();
        timers.forEach(Waits::resultOf);
        int runs = RUNS.get();
        eventually(() -> assertThat(RUNS).as("%s", periodic).hasValueGreaterThan(runs + 1));
        Job slow = occupy(pool);
        eventually(() -> {
            advance(Duration.ofSeconds(1));
            assertThat(slow.wasInterrupted()).as("runTimeout acts").isTrue();
        });
        change(pool, "runTimeout=none");
        assertWorksAndTerminates(pool);
    }

    private static void hog(String how) {
        ManagedPool pool = Pools.fixed(1);
        Job blocker = occupy(pool);
        AtomicBoolean filled = new AtomicBoolean();
        Runnable hog = () -> {
            Heap.fill();
            filled.set(true);
            Heap.fillAllBut(1000);
        };
        Future<?> failed = switch (how) {
            case "submit" -> pool.submit(hog);
            case "submitCompletable" -> pool.submitCompletable(Executors.callable(hog));
            default -> {
                pool.execute(hog);
                yield CompletableFuture.completedFuture(null);
            }
        };
        List<Future<?>> behind = List.of(pool.submit(COUNTED), pool.withKey(1).submit(COUNTED));
        Duration pause = Duration.ofMillis(1);
        filled.set(filled.get());
        blocker.release();
        while (!filled.get()) {
            letPass(pause);
        }
        letPass(SPELL);
        Heap.free();
        behind.forEach(Waits::resultOf);
        eventually(
                () -> assertThat(failed.isDone()).as("the hog's future is done").isTrue());
        eventually(() -> assertThat(pool.activity().workers()).singleElement().matches(Thread::isAlive));
        assertWorksAndTerminates(pool);
    }

    private static void traffic() {
        WiredPool pool = (WiredPool) Pools.create(config("core=2 max=4 queue=fair owner.maxThreads=1"));
        Lease lease = pool.lease("consumer");
        PoolView[] views = {
            pool, lease, lease.withKey(1), pool.withOwner("tenant").withKey(2)
        };
        occupy(lease);
        int accepted = 0;
        List<Runnable> handedBack = null;
        for (int i = 0; i < 220; i++) {
            if (i == 200) {
                Heap.fill();
            }
            try {
                views[i % views.length].execute(COUNTED);
                accepted++;
            } catch (OutOfMemoryError | RejectedExecutionException refusal) {
                // Not accepted, so it must not run.
            }
        }
        try {
            handedBack = pool.shutdownNow();
            Heap.free();
        } catch (OutOfMemoryError refusal) {
            Heap.free();
            handedBack = pool.shutdownNow();
        }
        awaitTerminated(pool);
        awaitTerminated(lease);
        assertThat(RUNS.get() + handedBack.size()).isEqualTo(accepted);
    }
}
