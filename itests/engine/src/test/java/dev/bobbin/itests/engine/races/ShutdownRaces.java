package dev.bobbin.itests.engine.races;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.itests.engine.races.Scenario.finish;
import static dev.bobbin.itests.engine.races.Scenario.meanwhile;
import static dev.bobbin.itests.engine.races.Scenario.open;
import static dev.bobbin.itests.engine.races.Schedules.explore;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.itests.engine.races.Scenario.Counted;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A submission meets a shutdown: the task is refused, handed back or run, and only one of those. */
class ShutdownRaces {
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @ValueSource(
            strings = {"core=1 prestart=true", "core=1", "core=0 max=1", "core=1 max=2 queue=synchronous prestart=true"
            })
    @interface EveryShape {}

    @EveryShape
    void shutdownRunsWhatItDoesNotRefuse(String shape) {
        PoolConfig config = config(shape);
        explore(() -> {
            WiredPool pool = open(config);
            Counted task = new Counted();
            Future<Integer> accepted = meanwhile(() -> task.offerTo(pool));
            finish(pool);
            int runsAtTermination = task.runs();
            assertThat(accepted.get()).isEqualTo(runsAtTermination);
            assertThat(task.runs()).isEqualTo(runsAtTermination);
        });
    }

    @EveryShape
    void shutdownNowHandsBackWhatItNeitherRunsNorRefuses(String shape) {
        PoolConfig config = config(shape);
        explore(() -> {
            WiredPool pool = open(config);
            Counted task = new Counted();
            Future<Integer> accepted = meanwhile(() -> task.offerTo(pool) + task.offerTo(pool));
            int handedBack = pool.shutdownNow().size();
            finish(pool);
            assertThat(accepted.get()).isEqualTo(task.runs() + handedBack);
        });
    }

    @Test
    void aTaskThatStartsDuringShutdownNowIsInterrupted() {
        PoolConfig config = config("core=1 prestart=true");
        explore(() -> {
            WiredPool pool = open(config);
            pool.submit(() -> {
                new CountDownLatch(1).await();
                return null;
            });
            pool.shutdownNow();
            finish(pool);
        });
    }

    @ParameterizedTest(name = "abruptly {0}")
    @ValueSource(booleans = {false, true})
    void aTimerThatFallsDueDuringShutdownIsAccountedFor(boolean abruptly) {
        PoolConfig config = config("core=1");
        explore(() -> {
            WiredPool pool = open(config);
            Counted task = new Counted();
            pool.schedule(task, 1, NANOSECONDS);
            Future<?> periodic = pool.scheduleAtFixedRate(() -> {}, 1, DAYS.toNanos(9), NANOSECONDS);
            List<Runnable> handedBack = new ArrayList<>(abruptly ? pool.shutdownNow() : List.of());
            finish(pool);
            assertThat(handedBack.remove((Runnable) periodic) || periodic.isCancelled())
                    .isTrue();
            assertThat(task.runs() + handedBack.size()).isOne();
        });
    }

    @ParameterizedTest(name = "abruptly {0}")
    @ValueSource(booleans = {false, true})
    void aKeysTasksAreAccountedForThroughShutdown(boolean abruptly) {
        PoolConfig config = config("core=1 prestart=true");
        explore(() -> {
            WiredPool pool = open(config);
            Counted task = new Counted();
            Executor keyed = pool.withKey("key");
            int first = task.offerTo(keyed);
            Future<Integer> second = meanwhile(() -> task.offerTo(keyed));
            int handedBack = abruptly ? pool.shutdownNow().size() : 0;
            finish(pool);
            assertThat(first + second.get()).isEqualTo(task.runs() + handedBack);
        });
    }

    @Test
    void aLeasesShutdownNowAccountsForItsTaskAndSparesTheNext() {
        PoolConfig config = config("core=1 prestart=true");
        explore(() -> {
            WiredPool pool = open(config);
            Lease lease = pool.lease("consumer");
            Counted task = new Counted();
            Future<Integer> handedBack = meanwhile(() -> lease.shutdownNow().size());
            int accepted = task.offerTo(lease);
            assertThat(pool.submit(Thread::interrupted).get()).isFalse();
            int ended = handedBack.get();
            finish(lease);
            assertThat(ended + task.runs()).isEqualTo(accepted);
            finish(pool);
        });
    }
}
