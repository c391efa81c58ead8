package dev.bobbin.executor.swap;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** Replacing the threads of a running pool. */
class FactorySwapTest extends PoolTest {
    private static List<String> workerNames(ManagedPool pool) {
        return pool.activity().workers().stream().map(Thread::getName).toList();
    }

    @Test
    void idleWorkersAreReplacedAtOnceAndBusyOnesBetweenTasks() {
        ManagedPool pool = open("core=3 prestart=true");
        Job running = occupy(pool);
        change(pool, "factory.prefix=new");
        eventually(() -> assertThat(workerNames(pool))
                .hasSize(3)
                .filteredOn(name -> name.startsWith("new-"))
                .hasSize(2));
        assertThat(running.finish().wasInterrupted()).isFalse();
        eventually(() -> assertThat(workerNames(pool)).hasSize(3).allMatch(name -> name.startsWith("new-")));
        assertThat(pool.stats().largestPoolSize()).isEqualTo(3);
    }

    @Test
    void theBacklogRunsOnTheNewThreads() {
        ManagedPool pool = open("core=1");
        Job running = occupy(pool);
        Future<Thread> waiting = pool.submit(Thread::currentThread);
        change(pool, "factory.daemon=true");
        running.release();
        assertThat(resultOf(waiting).isDaemon()).isTrue();
    }

    @Test
    void renewingTheWorkersDropsTheirThreadLocals() {
        WiredPool pool = wire("core=1", Parts.none());
        resultOf(pool.submit(() -> Baggage.carry("forgotten")));
        awaitIdle(pool);
        pool.renewWorkers();
        assertThat(resultOf(pool.submit(Baggage::current))).isNull();
    }
}
