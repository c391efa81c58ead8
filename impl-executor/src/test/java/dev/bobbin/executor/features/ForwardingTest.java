package dev.bobbin.executor.features;

import static dev.bobbin.executor.support.Waits.advance;
import static dev.bobbin.executor.support.Waits.awaitCancelled;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Waits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** A task that a policy hands to another pool is still the same task there. */
class ForwardingTest extends PoolTest {
    private static final Parts CARRYING = Parts.none().withContext(List.of(new Baggage()));

    /** Opens a full pool that has a context, and forwards every task. */
    private WiredPool forwardingTo(Executor elsewhere) {
        WiredPool pool = wire("core=1 queue=synchronous", CARRYING.withPolicy(rejection -> {
            elsewhere.execute(rejection.task());
            return Outcome.FORWARDED;
        }));
        occupy(pool);
        return pool;
    }

    @Test
    void queueTimeoutThereDropsNoTaskThatItWouldSpareHere() {
        ManagedPool there = open("core=1 queueTimeout=1h");
        Job blocker = occupy(there);
        WiredPool here = forwardingTo(there);
        Job plain = quick();
        here.execute(plain);
        Future<String> stage = CompletableFuture.supplyAsync(() -> "ran", here);
        Future<String> served = new ExecutorCompletionService<String>(here).submit(() -> "ran");
        Future<?> marker = there.submit(NOTHING);
        advance(Duration.ofHours(2));
        awaitCancelled(marker);
        blocker.release();
        plain.awaitFinished();
        assertThat(List.of(stage, served)).extracting(Waits::resultOf).containsOnly("ran");
    }

    @Test
    void aForwardedFutureThatExpiresThereTellsItsWaiter() {
        ManagedPool there = open("core=1 queueTimeout=1h");
        occupy(there);
        WiredPool here = forwardingTo(there);
        FutureTask<?> foreign = new FutureTask<>(NOTHING, null);
        here.execute(foreign);
        List<Future<?>> futures = List.of(foreign, here.submit(NOTHING), here.submitCompletable(() -> 1));
        advance(Duration.ofHours(2));
        futures.forEach(Waits::awaitCancelled);
    }

    @Test
    void aDiscardThereRefusesAStageRatherThanLeaveItHanging() {
        ManagedPool there = open("core=1 queue=synchronous policy=discard");
        occupy(there);
        WiredPool here = forwardingTo(there);
        assertRejected(() -> CompletableFuture.runAsync(NOTHING, here));
        assertThat(here.submit(NOTHING).isCancelled()).isTrue();
    }

    @Test
    void aForwardedStageIsNoVictimOfDiscardOldest() {
        ManagedPool there = open("core=1 queue.capacity=2 policy=discard-oldest");
        Job blocker = occupy(there);
        Future<String> stage = CompletableFuture.supplyAsync(() -> "ran", forwardingTo(forwardingTo(there)));
        executeMany(there, 5, this::quick);
        blocker.release();
        assertThat(resultOf(stage)).isEqualTo("ran");
    }

    @Test
    void aForcedStopThereTellsEveryWaiter() {
        ManagedPool there = open("core=1");
        occupy(there);
        WiredPool here = forwardingTo(there);
        Future<?> future = here.submit(NOTHING);
        Future<String> stage = CompletableFuture.supplyAsync(() -> "ran", here);
        there.abort();
        awaitCancelled(future);
        assertThat(resultOf(stage)).isEqualTo("ran");
    }

    @Test
    void aForwardedTaskKeepsItsOwnerAndItsContext() {
        ManagedPool there = open("core=3");
        WiredPool here = forwardingTo(there);
        occupy(here.withOwner("tenant"));
        Job leased = held();
        here.lease("consumer").submit(leased);
        leased.awaitStarted();
        assertThat(there.activity().running()).extracting(RunningTask::owner).containsOnly("tenant", "consumer");
        Baggage.carry("caller");
        assertThat(resultOf(here.withOwner("tenant").submitCompletable(Baggage::current)))
                .isEqualTo("caller");
    }

    @Test
    void theOwnersLimitsThereHoldForIt() {
        ManagedPool there = open("core=3 owner.maxThreads=1 owner.maxQueued=1");
        PoolView tenant = forwardingTo(there).withOwner("tenant");
        Job first = occupy(tenant);
        Future<?> second = CompletableFuture.runAsync(NOTHING, tenant);
        assertThatThrownBy(() -> tenant.execute(NOTHING)).hasMessageContaining("tenant");
        first.release();
        resultOf(second);
    }

    @Test
    void aLeaseWhoseTaskRanElsewhereTerminates() {
        Lease lease = forwardingTo(open("core=1")).lease("consumer");
        resultOf(lease.submit(NOTHING));
        drain(lease);
    }
}
