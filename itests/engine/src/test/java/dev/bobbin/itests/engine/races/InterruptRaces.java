package dev.bobbin.itests.engine.races;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.itests.engine.races.Scenario.finish;
import static dev.bobbin.itests.engine.races.Schedules.explore;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.WiredPool;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** An interrupt reaches the task that it is meant for, or none. */
class InterruptRaces {
    private static final PoolConfig ONE = config("core=1 prestart=true");

    private static boolean isInterruptedSoon() {
        Thread.yield();
        return Thread.interrupted();
    }

    @Test
    void anOperatorsInterruptNeverReachesTheNextTask() {
        explore(() -> {
            WiredPool pool = Scenario.open(ONE);
            pool.withOwner("hog").execute(Thread::yield);
            Future<Boolean> next = pool.submit(InterruptRaces::isInterruptedSoon);
            pool.interrupt(task -> task.owner().equals("hog"));
            assertThat(next.get()).isFalse();
            finish(pool);
        });
    }

    @Test
    void aLeasesStopNeverReachesTheNextTask() {
        explore(() -> {
            WiredPool pool = Scenario.open(ONE);
            Lease lease = pool.lease("consumer");
            lease.withKey("key").execute(Thread::yield);
            Future<Boolean> next = pool.withKey("key").submit(InterruptRaces::isInterruptedSoon);
            lease.shutdownNow();
            assertThat(next.get()).isFalse();
            finish(pool);
        });
    }

    @Test
    void aCancelThatComesTooLateInterruptsNoStage() {
        explore(() -> {
            WiredPool pool = Scenario.open(ONE);
            CompletableFuture<Integer> future = pool.submitCompletable(() -> 1);
            Future<Boolean> stage = future.thenApply(value -> isInterruptedSoon());
            if (!future.cancel(true)) {
                assertThat(stage.get()).isFalse();
            }
            finish(pool);
        });
    }
}
