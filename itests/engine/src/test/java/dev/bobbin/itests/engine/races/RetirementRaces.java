package dev.bobbin.itests.engine.races;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.itests.engine.races.Scenario.finish;
import static dev.bobbin.itests.engine.races.Scenario.meanwhileRun;
import static dev.bobbin.itests.engine.races.Scenario.open;
import static dev.bobbin.itests.engine.races.Schedules.explore;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.itests.engine.races.Scenario.Counted;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A task meets a worker that is leaving. */
class RetirementRaces {
    @ParameterizedTest
    @ValueSource(strings = {"core=0 max=1", "core=0 max=2 growth=eager", "core=0 max=3 queue=synchronous"})
    void theLastWorkerToExpireStrandsNoTask(String shape) {
        PoolConfig config = config(shape + " keepAlive=0ms");
        explore(() -> {
            WiredPool pool = open(config);
            pool.submit(() -> {}).get();
            pool.submit(() -> {}).get();
            finish(pool);
        });
    }

    @Test
    void aWorkerThatExpiresBesideABlockedOneStrandsNoTaskOfAnEagerPool() {
        PoolConfig config = config("core=0 max=2 growth=eager keepAlive=0ms");
        explore(() -> {
            WiredPool pool = open(config);
            Counted last = new Counted();
            Future<?> blocked = pool.submit(() -> {
                last.awaitRun();
                return null;
            });
            pool.submit(() -> {}).get();
            pool.execute(last);
            blocked.get();
            finish(pool);
        });
    }

    @Test
    void workersThatRetireTogetherLeaveTheCore() {
        PoolConfig three = config("core=3 prestart=true");
        PoolConfig one = config("core=1 max=2 keepAlive=0ms");
        explore(() -> {
            WiredPool pool = open(three);
            pool.rewire(one, Parts.none());
            pool.submit(() -> {}).get();
            assertThat(pool.stats().poolSize()).isPositive();
            finish(pool);
        });
    }

    @Test
    void aWorkerThatRetiresPassesItsWakeUpOn() {
        PoolConfig two = config("core=2 prestart=true");
        PoolConfig one = config("core=1");
        explore(() -> {
            WiredPool pool = open(two);
            Future<?> edit = meanwhileRun(() -> pool.rewire(one, Parts.none()));
            pool.submit(() -> {}).get();
            edit.get();
            pool.submit(() -> {}).get();
            finish(pool);
        });
    }

    @Test
    void aWorkerThatIsBeingReplacedStrandsNoTask() {
        PoolConfig config = config("core=1 prestart=true");
        explore(() -> {
            WiredPool pool = open(config);
            Future<?> renewal = meanwhileRun(pool::renewWorkers);
            Future<?> first = pool.submit(() -> {});
            assertThat(pool.submit(first::isDone).get()).isTrue();
            renewal.get();
            finish(pool);
            assertThat(pool.stats().largestPoolSize()).isOne();
        });
    }
}
