package dev.bobbin.executor.owners;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity.OwnerLoad;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Trace;
import dev.bobbin.executor.support.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** With very many owners waiting, a pool counts only the tasks that start. Limits hold all the same. */
class ManyOwnersTest extends PoolTest {
    private static final int CROWD = 2_000;

    private final Trace trace = new Trace();
    private final List<Job> blockers = new ArrayList<>();

    /** Opens a pool whose threads are taken, with a task waiting for each of a crowd of owners. */
    private ManagedPool crowded(Store store, int threads) {
        ManagedPool pool = open(store, "queue.capacity=10000 owner.maxThreads=1 core=" + threads);
        IntStream.range(0, threads).forEach(i -> blockers.add(occupy(pool)));
        IntStream.range(0, CROWD).forEach(i -> pool.withOwner("tenant " + i).execute(NOTHING));
        return pool;
    }

    @On.EveryStore
    void aHogInTheCrowdHoldsOneThreadAndKeepsItsOrder(Store store) {
        ManagedPool pool = crowded(store, 2);
        Job first = held();
        pool.withOwner("hog").execute(first);
        List<Integer> numbers = IntStream.range(0, 20).boxed().toList();
        numbers.forEach(number -> pool.withOwner("hog").execute(trace.task(number)));
        blockers.get(0).release();
        first.awaitStarted();
        blockers.get(1).release();
        resultOf(pool.submit(NOTHING));
        eventually(() -> assertThat(pool.activity().owners()).containsExactly(new OwnerLoad("hog", 1, 20)));
        first.release();
        drain(pool);
        assertThat(trace.order()).isEqualTo(numbers);
    }

    @On.EveryStore
    void noOwnerPassesItsLimitAsTheCrowdComesAndGoes(Store store) {
        ManagedPool pool = crowded(store, 4);
        blockers.forEach(Job::release);
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Runnable hog = () -> {
            most.accumulateAndGet(inside.incrementAndGet(), Math::max);
            Thread.yield();
            inside.decrementAndGet();
        };
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < CROWD; i++) {
                pool.withOwner(i % 10 == 0 ? "hog" : "tenant " + i).execute(i % 10 == 0 ? hog : NOTHING);
            }
            awaitIdle(pool);
        }
        assertThat(most).hasValue(1);
        assertThat(pool.activity().owners()).isEmpty();
    }

    @On.EveryStore
    void aQueueLimitThatIsSetLaterCountsTheTasksInTheCrowd(Store store) {
        ManagedPool pool = crowded(store, 1);
        executeMany(pool.withOwner("hog"), 3, this::quick);
        change(pool, "owner.hog.maxQueued=3");
        assertRejected(() -> pool.withOwner("hog").execute(NOTHING));
    }

    @On.EveryStore
    void aParentIsServedWhoseChildHasItsOwner(Store store) {
        ManagedPool pool = crowded(store, 2);
        PoolView hog = pool.withOwner("hog");
        Callable<?> parent = () -> {
            IntStream.range(0, CROWD).forEach(i -> pool.withOwner("later " + i).execute(NOTHING));
            return hog.submit(NOTHING).get();
        };
        List<Future<?>> parents = List.of(hog.submit(parent), hog.submit(parent));
        blockers.forEach(Job::release);
        parents.forEach(Waits::resultOf);
    }

    @On.EveryStore
    void aStopAccountsForEveryTaskOfTheCrowd(Store store) {
        ManagedPool pool = crowded(store, 2);
        List<Job> hog = executeMany(pool.withOwner("hog"), 5, this::held);
        blockers.forEach(Job::release);
        eventually(() -> assertThat(hog).anyMatch(job -> job.runs() == 1));
        List<Runnable> handedBack = pool.shutdownNow();
        awaitTerminated(pool);
        assertThat(pool.stats().completedCount() + handedBack.size()).isEqualTo(2 + CROWD + 5);
        assertThat(pool.activity().owners()).isEmpty();
    }
}
