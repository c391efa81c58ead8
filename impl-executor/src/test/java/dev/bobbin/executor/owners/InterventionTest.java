package dev.bobbin.executor.owners;

import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Waits;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An operator can interrupt running tasks, and cancel an owner's waiting ones. */
class InterventionTest extends PoolTest {
    @Test
    void interruptHitsTheChosenTasksOnlyAndCountsThem() {
        ManagedPool pool = open("core=3");
        List<Job> hog = List.of(
                occupy(pool.withOwner("hog")), occupy(pool.withOwner("hog").withKey(1)));
        Job quiet = occupy(pool);
        assertThat(pool.interrupt(task -> task.owner().equals("hog"))).isEqualTo(2);
        hog.forEach(Job::awaitInterrupted);
        assertThat(quiet.finish().wasInterrupted()).isFalse();
        assertThat(pool.stats().overrunCount()).isZero();
    }

    @Test
    void anIdNamesOneRunEvenOfTheSameTaskObject() {
        ManagedPool pool = open("core=1");
        Semaphore steps = new Semaphore(0);
        AtomicInteger runs = new AtomicInteger();
        Runnable same = () -> {
            runs.incrementAndGet();
            steps.acquireUninterruptibly();
        };
        IntStream.range(0, 2).forEach(i -> pool.execute(same));
        eventually(() -> assertThat(runs).hasValue(1));
        long first = pool.activity().running().get(0).id();
        assertThat(pool.activity().running().get(0).id()).isEqualTo(first);
        steps.release();
        eventually(() -> assertThat(runs).hasValue(2));
        int hits = pool.interrupt(task -> task.id() == first);
        steps.release();
        assertThat(hits).isZero();
    }

    @Test
    void idsDifferBetweenWorkers() {
        ManagedPool pool = open("core=3");
        executeMany(pool, 3, this::held).forEach(Job::awaitStarted);
        assertThat(pool.activity().running())
                .extracting(RunningTask::id)
                .hasSize(3)
                .doesNotHaveDuplicates();
    }

    @Test
    void anInterruptThatComesTooLateMissesTheWorkersNextTask() {
        ManagedPool pool = open("core=1");
        Job first = occupy(pool);
        Job next = held();
        pool.execute(next);
        int hits = pool.interrupt(task -> {
            first.release();
            next.awaitStarted();
            return true;
        });
        assertThat(hits).isZero();
        assertThat(next.finish().wasInterrupted()).isFalse();
    }

    @Test
    void underTrafficNoTaskOfAnotherOwnerIsEverInterrupted() {
        ManagedPool pool = open("core=2 policy=block");
        AtomicInteger hit = new AtomicInteger();
        Caller<Object> traffic = Caller.running(() -> IntStream.range(0, 10_000).forEach(i -> {
            pool.withOwner("hog").execute(NOTHING);
            pool.execute(() -> hit.addAndGet(Thread.interrupted() ? 1 : 0));
        }));
        while (!traffic.isDone()) {
            pool.interrupt(task -> task.owner().equals("hog"));
        }
        traffic.result();
        drain(pool);
        assertThat(hit).hasValue(0);
    }

    @Test
    void aFilterThatThrowsLeavesThePoolWorking() {
        ManagedPool pool = open("core=1");
        Job running = occupy(pool);
        assertThatThrownBy(() -> pool.interrupt(task -> {
                    throw new Planned();
                }))
                .isInstanceOf(Planned.class);
        running.release();
        assertThat(resultOf(pool.submit(Thread::interrupted))).isFalse();
    }

    @On.EveryStore
    void cancelWaitingCancelsTheOwnersFuturesAndLetsEverythingElseRun(Store store) {
        ManagedPool pool = open(store, "core=1 owner.maxThreads=1");
        PoolView hog = pool.withOwner("hog");
        Job running = occupy(hog.withKey("key"));
        FutureTask<?> foreign = new FutureTask<>(NOTHING, null);
        hog.execute(foreign);
        List<Future<?>> futures = List.of(
                foreign,
                hog.submit(NOTHING),
                hog.submitCompletable(() -> 1),
                hog.withKey("key").submit(NOTHING));
        Job plain = quick();
        hog.execute(plain);
        List<Future<?>> spared = List.of(
                CompletableFuture.runAsync(NOTHING, hog),
                pool.withOwner("quiet").withKey("key").submit(NOTHING));
        hog.submit(NOTHING).cancel(false);
        assertThat(pool.cancelWaiting("hog")).isEqualTo(4);
        assertThat(futures).allMatch(Future::isCancelled);
        assertThat(pool.cancelWaiting("nobody")).isZero();
        assertThat(running.finish().wasInterrupted()).isFalse();
        plain.awaitFinished();
        spared.forEach(Waits::resultOf);
    }

    @Test
    void cancelWaitingFreesThePlacesAndTheLease() {
        WiredPool pool = (WiredPool) open("core=1 queue.capacity=1 policy=block policy.timeout=1h");
        Lease lease = pool.lease("hog");
        occupy(pool);
        lease.submit(NOTHING);
        Caller<Object> blocked = Caller.running(() -> pool.execute(NOTHING)).awaitBlocked();
        assertThat(pool.cancelWaiting("hog")).isOne();
        blocked.result();
        drain(lease);
    }
}
