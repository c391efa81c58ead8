package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import dev.bobbin.executor.support.Trace;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Where a new task goes: a core thread, the queue, an extra thread, the policy. */
class AdmissionTest extends PoolTest {
    @On.EveryStoreAndJdk
    void noThreadExistsBeforeTheFirstTask(Store store) {
        assertThat(open(store, "core=2").stats().poolSize()).isZero();
    }

    @On.EveryStoreAndJdk
    void belowCoreAWorkerIsStartedEvenIfOthersIdle(Store store) {
        ManagedPool pool = open(store, "core=3");
        for (int tasks = 1; tasks <= 5; tasks++) {
            resultOf(pool.submit(NOTHING));
            awaitIdle(pool);
            assertThat(pool.stats().poolSize()).isEqualTo(Math.min(tasks, 3));
        }
    }

    @On.EveryStoreAndJdk
    void theThirdTaskOvertakesTheSecondAndTheFourthIsRejected(Store store) {
        ManagedPool pool = open(store, "core=1 max=2 queue.capacity=1");
        List<Job> jobs = executeMany(pool, 3, this::held);
        assertThat(jobs.get(2).awaitStarted().thread())
                .isNotSameAs(jobs.get(0).awaitStarted().thread());
        assertThat(jobs.get(1).runs()).isZero();
        assertRejected(() -> pool.execute(held()));
        jobs.forEach(Job::finish);
    }

    @On.EveryStoreAndJdk
    void aBurstOfSixFillsFourThreadsAndOnePlace(Store store) {
        for (int round = 0; round < 10; round++) {
            ManagedPool pool = open(store, "core=2 max=4 queue.capacity=1");
            List<Job> accepted = executeMany(pool, 5, this::held);
            assertRejected(() -> pool.execute(held()));
            assertThat(pool.stats().poolSize()).isEqualTo(4);
            accepted.forEach(Job::release);
            drain(pool);
            assertThat(accepted).allMatch(job -> job.runs() == 1);
        }
    }

    @On.EveryStoreAndJdk
    void capacityIsExact(Store store) {
        for (int capacity : new int[] {1, 3, 7, 100, 1025}) {
            ManagedPool pool = open(store, "core=1 queue.capacity=" + capacity);
            occupy(pool);
            IntStream.range(0, capacity).forEach(i -> pool.execute(NOTHING));
            assertRejected(() -> pool.execute(NOTHING));
            assertThat(pool.stats().queueSize()).isEqualTo(capacity);
        }
    }

    @On.EveryStoreAndJdk
    void withNoCoreThreadsAQueuedTaskStillGetsOneWorker(Store store) {
        ManagedPool pool = open(store, "core=0 max=4 queue.capacity=10");
        occupy(pool);
        executeMany(pool, 3, this::held);
        assertThat(pool.stats().poolSize()).isOne();
    }

    @On.EveryStore
    void eagerGrowthReachesMaxBeforeItQueues(Store store) {
        ManagedPool pool = open(store, "core=1 max=3 queue.capacity=2 growth=eager");
        executeMany(pool, 3, this::held).forEach(Job::awaitStarted);
        assertThat(pool.stats().queueSize()).isZero();
        executeMany(pool, 2, this::held);
        assertRejected(() -> pool.execute(held()));
        assertThat(pool.stats().poolSize()).isEqualTo(3);
    }

    @On.EveryStore
    void eagerGrowthUsesAnIdleWorkerFirst(Store store) {
        ManagedPool pool = open(store, "core=1 max=3 growth=eager");
        for (int i = 0; i < 5; i++) {
            resultOf(pool.submit(NOTHING));
            awaitIdle(pool);
        }
        assertThat(pool.stats().largestPoolSize()).isOne();
    }

    @On.EveryStore
    void aBurstIsNotRejectedWhileWorkersIdle(Store store) {
        assertBurstsFit(open(store, "core=4 queue.capacity=1 prestart=true"), 5);
    }

    @Test
    void aSynchronousPoolHandsABurstToItsIdleWorkers() {
        assertBurstsFit(open("core=4 queue=synchronous prestart=true"), 4);
    }

    private void assertBurstsFit(ManagedPool pool, int places) {
        for (int round = 0; round < 20; round++) {
            awaitIdle(pool);
            List<Job> burst = executeMany(pool, places, this::held);
            assertRejected(() -> pool.execute(NOTHING));
            burst.forEach(Job::release);
            burst.forEach(Job::awaitFinished);
        }
    }

    @Test
    void aSynchronousPoolGrowsToMaxAndStoresNothing() {
        ManagedPool pool = open("core=1 max=3 queue=synchronous");
        executeMany(pool, 3, this::held).forEach(Job::awaitStarted);
        assertRejected(() -> pool.execute(NOTHING));
        assertThat(pool.stats().queueSize()).isZero();
        assertThat(pool.stats().queueCapacity()).isZero();
    }

    @On.EveryStore
    void cancelledTasksMakeRoom(Store store) {
        ManagedPool pool = open(store, "core=1 queue.capacity=3");
        Job blocker = occupy(pool);
        Trace trace = new Trace();
        pool.submit(trace.task("first"));
        for (int i = 0; i < 100; i++) {
            pool.submit(trace.task("cancelled")).cancel(false);
        }
        pool.submit(trace.task("second"));
        pool.submit(trace.task("third"));
        assertRejected(() -> pool.execute(NOTHING));
        blocker.release();
        drain(pool);
        assertThat(trace.order()).containsExactly("first", "second", "third");
    }

    @On.EveryStore
    void aCancelledFutureOfTheUsersOwnMakesRoomToo(Store store) {
        ManagedPool pool = open(store, "core=1 queue.capacity=1");
        occupy(pool);
        FutureTask<String> own = new FutureTask<>(() -> "never");
        pool.execute(own);
        own.cancel(false);
        assertThatCode(() -> pool.execute(NOTHING)).doesNotThrowAnyException();
    }

    @Test
    void aRejectionNamesThePool() {
        ManagedPool pool = open("name=orders core=1 queue=synchronous");
        occupy(pool);
        assertThatThrownBy(() -> pool.execute(NOTHING)).hasMessageContaining("orders");
        pool.shutdown();
        assertThatThrownBy(() -> pool.execute(NOTHING)).hasMessageContaining("orders");
    }
}
