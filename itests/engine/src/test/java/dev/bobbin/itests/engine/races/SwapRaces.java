package dev.bobbin.itests.engine.races;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.itests.engine.races.Scenario.finish;
import static dev.bobbin.itests.engine.races.Scenario.meanwhile;
import static dev.bobbin.itests.engine.races.Scenario.meanwhileRun;
import static dev.bobbin.itests.engine.races.Scenario.open;
import static dev.bobbin.itests.engine.races.Schedules.explore;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Trace;
import dev.bobbin.itests.engine.races.Scenario.Counted;
import dev.bobbin.spi.TaskQueues;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Submissions, workers and shutdown meet a swap of the queue. */
class SwapRaces {
    private static final PoolConfig ROOMY = config("core=1 prestart=true queue.capacity=8");

    private static Future<?> swapMeanwhile(WiredPool pool, int... capacities) {
        return meanwhileRun(() -> {
            for (int capacity : capacities) {
                pool.rewire(ROOMY, Parts.none().withQueue(TaskQueues.fifo(capacity)));
            }
        });
    }

    @Test
    void aTaskOfferedToTheOldQueueStillRuns() {
        explore(() -> {
            WiredPool pool = open(ROOMY);
            Future<?> swap = swapMeanwhile(pool, 8);
            Counted task = new Counted();
            pool.execute(task);
            task.awaitRun();
            swap.get();
            finish(pool);
            assertThat(task.runs()).isOne();
        });
    }

    @Test
    void oneThreadKeepsTheOrderThroughTwoSwaps() {
        explore(() -> {
            WiredPool pool = open(ROOMY);
            Trace trace = new Trace();
            pool.execute(trace.task(1));
            Future<?> swap = swapMeanwhile(pool, 8, 8);
            pool.execute(trace.task(2));
            pool.execute(trace.task(3));
            pool.submit(trace.task(4)).get();
            swap.get();
            finish(pool);
            assertThat(trace.order()).containsExactly(1, 2, 3, 4);
        });
    }

    @ParameterizedTest(name = "abruptly {0}")
    @ValueSource(booleans = {false, true})
    void aShutdownDuringASwapLosesNothing(boolean abruptly) {
        explore(() -> {
            WiredPool pool = open(ROOMY);
            Counted task = new Counted();
            int early = task.offerTo(pool) + task.offerTo(pool);
            Future<?> swap = swapMeanwhile(pool, 1);
            Future<Integer> late = meanwhile(() -> task.offerTo(pool));
            int handedBack = abruptly ? pool.shutdownNow().size() : 0;
            finish(pool);
            swap.get();
            assertThat(early + late.get()).isEqualTo(task.runs() + handedBack);
        });
    }
}
