package dev.bobbin.executor.liveness;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.letPass;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whoever waits for another thread ends up parked, since that thread may need the processor to go on. */
class ParkingTest extends PoolTest {
    private final Job comparing = held();

    /** A task whose comparison keeps its thread until the test lets go. */
    private final class SlowToCompare implements Runnable, Comparable<SlowToCompare> {
        @Override
        public int compareTo(SlowToCompare other) {
            comparing.run();
            return other == this ? 0 : 1;
        }

        @Override
        public void run() {}
    }

    /** Makes each kind of call, and checks that its thread finishes or goes to sleep. */
    private void assertOthersSleep(ManagedPool pool, Job blocker) {
        List<Runnable> calls = List.of(
                () -> pool.execute(NOTHING),
                () -> pool.withKey("key").execute(NOTHING),
                () -> pool.withOwner("tenant").submit(NOTHING).cancel(false),
                () -> pool.schedule(NOTHING, 0, SECONDS),
                pool::stats,
                pool::activity,
                pool::purge,
                () -> change(pool, "keepAlive=1h"));
        List<Thread> threads = new ArrayList<>(calls.stream().map(Thread::new).toList());
        threads.forEach(Thread::start);
        threads.add(blocker.finish().thread());
        try {
            eventually(() -> assertThat(threads).extracting(Thread::getState).doesNotContain(Thread.State.RUNNABLE));
        } finally {
            comparing.release();
        }
        threads.remove(blocker.thread());
        eventually(() -> assertThat(threads).noneMatch(Thread::isAlive));
        drain(pool);
    }

    @Test
    void whileAComparatorHoldsTheQueue() {
        ManagedPool pool = open("core=1 queue=priority");
        Job blocker = occupy(pool);
        Caller.running(() -> IntStream.range(0, 2).forEach(i -> pool.execute(new SlowToCompare())));
        comparing.awaitStarted();
        assertOthersSleep(pool, blocker);
    }

    @Test
    void whileASwapIsHalfDone() {
        ManagedPool pool = open("core=1");
        Job blocker = occupy(pool);
        IntStream.range(0, 3).forEach(i -> pool.execute(new SlowToCompare()));
        Caller.running(() -> change(pool, "queue=priority"));
        comparing.awaitStarted();
        assertOthersSleep(pool, blocker);
    }

    @ParameterizedTest
    @ValueSource(strings = {"queue=synchronous", "queue.capacity=1", "queue=priority queue.capacity=1"})
    void aFreedPlaceWakesOneOfManyBlockedSubmitters(String queue) {
        int submitters = 200;
        ManagedPool pool = open("core=1 policy=block policy.timeout=1h " + queue);
        Job blocker = occupy(pool);
        mayFill(pool);
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        List<Caller<Long>> waiters = Stream.generate(() -> Caller.calling(() -> {
                    IntStream.range(0, 3).forEach(i -> pool.execute(() -> letPass(Duration.ofNanos(50_000))));
                    return threads.getThreadInfo(Thread.currentThread().getId()).getWaitedCount();
                }))
                .limit(submitters)
                .toList();
        waiters.forEach(Caller::awaitBlocked);
        blocker.release();
        assertThat(waiters.stream().mapToLong(Caller::result).sum()).as("parks").isLessThan(3L * submitters * 10);
    }

    private static void mayFill(ManagedPool pool) {
        IntStream.range(0, pool.stats().queueCapacity()).forEach(i -> pool.execute(NOTHING));
    }
}
