package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.PATIENCE;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.millisToRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A submitter that waits for room. */
class BlockPolicyTest extends PoolTest {
    private Job blocker;

    private ManagedPool full(Store store, String timeout) {
        ManagedPool pool = open(store, "core=1 queue.capacity=1 policy=block policy.timeout=" + timeout);
        blocker = occupy(pool);
        pool.submit(NOTHING);
        return pool;
    }

    private static Caller<Object> blockedOn(Executor pool, Job job) {
        return Caller.running(() -> pool.execute(job)).awaitBlocked();
    }

    @Test
    void isRejectedAfterTheTimeOut() {
        ManagedPool pool = full(Store.LINKED, "100ms");
        assertThat(millisToRun(() -> assertRejected(() -> pool.execute(NOTHING))))
                .isBetween(100L, PATIENCE.toMillis() / 2);
        assertThat(pool.stats().rejectedCount(Outcome.REFUSED)).isOne();
    }

    @On.EveryStore
    void everyWaiterGetsInAsRoomAppears(Store store) {
        ManagedPool pool = full(store, "1h");
        List<Job> jobs = List.of(quick(), quick(), quick());
        List<Caller<Object>> callers =
                jobs.stream().map(job -> blockedOn(pool, job)).toList();
        blocker.release();
        callers.forEach(Caller::result);
        jobs.forEach(Job::awaitFinished);
        assertThat(pool.stats().rejectedCount(Outcome.QUEUED)).isEqualTo(3);
    }

    @Test
    void onASynchronousQueueAWaiterGetsTheNextFreeWorker() {
        ManagedPool pool = open("core=1 queue=synchronous policy=block policy.timeout=1h");
        blocker = occupy(pool);
        Job job = quick();
        Caller<Object> caller = blockedOn(pool, job);
        blocker.release();
        caller.result();
        job.awaitFinished();
    }

    @On.EveryStore
    void shutdownReleasesTheWaiter(Store store) {
        for (Consumer<ManagedPool> end :
                List.<Consumer<ManagedPool>>of(ManagedPool::shutdown, ManagedPool::shutdownNow)) {
            ManagedPool pool = full(store, "1h");
            blocker.outlastingInterrupts();
            Caller<Object> caller = blockedOn(pool, quick());
            end.accept(pool);
            assertThat(caller.failure()).isInstanceOf(RejectedExecutionException.class);
        }
    }

    @Test
    void theShutdownOfItsLeaseReleasesTheWaiter() {
        Lease lease = ((WiredPool) full(Store.STAND_IN, "1h")).lease("consumer");
        Caller<Object> caller = blockedOn(lease, quick());
        lease.shutdown();
        assertThat(caller.failure()).isInstanceOf(RejectedExecutionException.class);
        awaitTerminated(lease);
    }

    @On.EveryStore
    void anInterruptReleasesTheWaiterAndStaysSet(Store store) {
        Caller<Object> caller = blockedOn(full(store, "1h"), quick());
        assertThat(caller.interrupt().failure()).isInstanceOf(RejectedExecutionException.class);
        assertThat(caller.endedInterrupted()).isTrue();
    }

    @Test
    void cancellingAWaitingTaskLetsTheWaiterIn() {
        ManagedPool pool = full(Store.LINKED, "1h");
        Caller<Object> caller = blockedOn(pool, quick());
        ((Future<?>) pool.waitingTasks().iterator().next()).cancel(false);
        caller.result();
    }

    @Test
    void removingAWaitingTaskLetsTheWaiterIn() {
        ManagedPool pool = full(Store.LINKED, "1h");
        Caller<Object> caller = blockedOn(pool, quick());
        assertThat(pool.remove(pool.waitingTasks().iterator().next())).isTrue();
        caller.result();
    }

    @ParameterizedTest
    @ValueSource(strings = {"queue.capacity=2", "max=2", "core=2", "policy=caller-runs"})
    void anEditThatMakesRoomLetsTheWaiterIn(String edit) {
        ManagedPool pool = full(Store.LINKED, "1h");
        Job job = quick();
        Caller<Object> caller = blockedOn(pool, job);
        change(pool, edit);
        caller.result();
        blocker.release();
        drain(pool);
        assertThat(job.runs()).isOne();
    }

    @Test
    void aNewPolicyDecidesAboutTheWaiter() {
        ManagedPool pool = full(Store.LINKED, "1h");
        Caller<Object> caller = blockedOn(pool, quick());
        change(pool, "policy=abort");
        assertThat(caller.failure()).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.stats().rejectedCount()).isOne();
    }
}
