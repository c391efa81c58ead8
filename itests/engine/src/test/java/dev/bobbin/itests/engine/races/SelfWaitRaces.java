package dev.bobbin.itests.engine.races;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.itests.engine.races.Scenario.finish;
import static dev.bobbin.itests.engine.races.Scenario.meanwhile;
import static dev.bobbin.itests.engine.races.Schedules.explore;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.WiredPool;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The last worker starts to wait for the pool's own future just as something else changes. */
class SelfWaitRaces {
    private static final PoolConfig ONE = config("core=1 prestart=true");
    private static final PoolConfig TWO = config("core=2 prestart=true");

    private static Future<?> parent(PoolView pool, PoolView children) {
        return pool.submit(() -> children.submit(() -> {}).get());
    }

    @ParameterizedTest(name = "children share a key {0}")
    @ValueSource(booleans = {false, true})
    void twoWorkersThatStartWaitingTogetherAreBothServed(boolean keyed) {
        explore(() -> {
            WiredPool pool = Scenario.open(TWO);
            PoolView children = keyed ? pool.withKey("key") : pool;
            Future<?> first = parent(pool, children);
            parent(pool, children).get();
            first.get();
            finish(pool);
        });
    }

    @Test
    void aWaiterIsServedAsTheOtherWorkerLeaves() {
        explore(() -> {
            WiredPool pool = Scenario.open(TWO);
            Future<?> parent = parent(pool, pool);
            pool.reconfigure(ONE);
            parent.get();
            finish(pool);
        });
    }

    @Test
    void aWaiterIsServedAsTheWorkersAreRenewed() {
        explore(() -> {
            WiredPool pool = Scenario.open(TWO);
            Future<?> first = parent(pool, pool);
            pool.renewWorkers();
            parent(pool, pool).get();
            first.get();
            finish(pool);
        });
    }

    @Test
    void aWaiterIsServedAsItsTimerFallsDue() {
        explore(() -> {
            WiredPool pool = Scenario.open(ONE);
            pool.submit(() -> pool.schedule(() -> {}, 20, MICROSECONDS).get()).get();
            finish(pool);
        });
    }

    @Test
    void aWaiterIsServedAsTheTaskAheadOfItsChildIsCancelled() {
        explore(() -> {
            WiredPool pool = Scenario.open(ONE);
            pool.submit(() -> {
                        Future<?> ahead = pool.withKey("key").submitCompletable(() -> 1);
                        Future<?> child = pool.withKey("key").submit(() -> {});
                        meanwhile(() -> ahead.cancel(false));
                        return child.get();
                    })
                    .get();
            finish(pool);
        });
    }

    @Test
    void theInterruptOfACancelledChildNeverReachesItsParent() {
        explore(() -> {
            WiredPool pool = Scenario.open(ONE);
            Future<Boolean> parent = pool.submit(() -> {
                Future<?> child = pool.submit(Thread::yield);
                Future<?> canceller = meanwhile(() -> child.cancel(true));
                Throwable outcome = catchThrowable(child::get);
                canceller.get();
                return outcome instanceof InterruptedException || Thread.interrupted();
            });
            assertThat(parent.get()).isFalse();
            finish(pool);
        });
    }
}
