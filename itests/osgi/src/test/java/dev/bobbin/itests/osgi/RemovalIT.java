package dev.bobbin.itests.osgi;

import static dev.bobbin.itests.harness.Container.await;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.ThreadPool;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceEvent;

class RemovalIT extends Scene {
    @Test
    void aDeletedPoolIsUnpublishedAndDrainsWhileItsNameIsUsedAgain() throws Exception {
        osgi.configure("orders", "core=1", "stopTimeout=1h");
        Backlog backlog = backlog(osgi.pool("orders"), 10);

        osgi.configuration("orders").delete();
        osgi.awaitApplied();
        assertThat(osgi.published("orders")).isEmpty();
        assertThat(osgi.service(PoolAdmin.class).pools()).isEmpty();

        osgi.configure("orders", "core=1", "factory.prefix=successor");
        assertThat(workerOf(osgi.pool("orders")).getName()).isEqualTo("successor-1");
        backlog.assertRunsOnceInOrder();
        await().untilAsserted(() -> assertThat(threadsNamed("orders-")).isEmpty());
    }

    @Test
    void aDrainingPoolGetsOffAQueueWhoseBundleStops() throws Exception {
        Bundle acme = emptyBundle("com.acme");
        FaultyQueue queue = new FaultyQueue();
        Providers.queue(acme, "acme", settings -> queue);
        osgi.configure("orders", "core=1", "queue=acme");
        Backlog backlog = backlog(osgi.pool("orders"), 10);
        osgi.configuration("orders").delete();
        osgi.awaitApplied();

        acme.stop();

        await().until(queue::isEmpty);
        backlog.assertRunsOnceInOrder();
    }

    @Test
    void whatCannotRunWithinStopTimeoutIsInterruptedCancelledAndLogged() throws Exception {
        osgi.configure("orders", "core=1", "stopTimeout=50ms");
        ThreadPool pool = osgi.pool("orders");
        Backlog backlog = backlog(pool, 3);
        pool.execute(new Gate());

        osgi.configuration("orders").delete();

        await().until(() -> gate.interrupted() == 1 && backlog.futures.stream().allMatch(Future::isCancelled));
        awaitLog("orders", "4 tasks", Gate.class.getName());
    }

    @Test
    void aCompletableFutureIsNotLeftHangingByAForcedStop() throws Exception {
        osgi.configure("orders", "core=1", "stopTimeout=50ms");
        ThreadPool pool = osgi.pool("orders");
        gate.occupy(pool);
        Future<Boolean> wrapped = CompletableFuture.supplyAsync(Thread::interrupted, pool);
        Future<Boolean> own = pool.submitCompletable(Thread::interrupted);

        osgi.bundle(RUNTIME).stop();

        assertThat(result(wrapped)).isTrue();
        assertThat(own).isCancelled();
        awaitLog("orders", "1 cancelled", "1 run with their interrupt set");
    }

    @Test
    void aTimerDueAfterStopTimeoutIsCancelledAtOnceAndAnEarlierOneRuns() throws Exception {
        osgi.configure("orders", "core=1", "stopTimeout=1h");
        ThreadPool pool = osgi.pool("orders");
        Future<Integer> late = pool.schedule(() -> 1, 2, HOURS);
        Future<Integer> soon = pool.schedule(() -> 2, 200, MILLISECONDS);

        osgi.configuration("orders").delete();

        await().until(late::isCancelled);
        assertThat(result(soon)).isEqualTo(2);
    }

    @Test
    void aConsumerCanSubmitAsItIsUnbound() throws Exception {
        osgi.configure("orders", "core=1");
        ThreadPool pool = osgi.pool("orders");
        FutureTask<Integer> last = new FutureTask<>(() -> 42);
        whenUnpublished(() -> pool.execute(last));

        osgi.configuration("orders").delete();

        assertThat(result(last)).isEqualTo(42);
    }

    @Test
    void aConsumerThatWaitsForItsTasksAsItIsUnboundCannotOutlastStopTimeout() throws Exception {
        osgi.configure("orders", "core=1", "stopTimeout=50ms");
        ThreadPool pool = osgi.pool("orders");
        backlog(pool, 1);
        whenUnpublished(pool::close);

        osgi.configuration("orders").delete();

        await().until(() -> osgi.published("orders").isEmpty() && pool.isTerminated());
    }

    @Test
    void aStoppingRuntimeDrainsAllPoolsInParallelAndWaits() throws Exception {
        osgi.configure("slow", "core=1", "stopTimeout=1h");
        Backlog slow = backlog(osgi.pool("slow"), 5);
        for (String name : new String[] {"a", "z"}) {
            osgi.configure(name, "core=1", "stopTimeout=50ms");
            gate.occupy(osgi.pool(name));
        }
        FutureTask<?> stop = new FutureTask<>(() -> {
            osgi.bundle(RUNTIME).stop();
            return null;
        });

        new Thread(stop).start();

        await().until(() -> gate.interrupted() == 2);
        assertThat(stop).isNotDone();
        slow.assertRunsOnceInOrder();
        result(stop);
        await().untilAsserted(() -> assertThat(threadsNamed("bobbin-")).isEmpty());
    }

    @Test
    void aTaskThatIgnoresInterruptsIsReportedAndDoesNotKeepTheRuntimeUp() throws Exception {
        osgi.configure("orders", "core=1", "stopTimeout=0s");
        Semaphore deaf = new Semaphore(0);
        osgi.pool("orders").execute(deaf::acquireUninterruptibly);
        await().until(deaf::hasQueuedThreads);
        try {
            osgi.bundle(RUNTIME).stop();

            awaitLog("orders", "ignore the interrupt");
        } finally {
            deaf.release();
        }
    }

    private void whenUnpublished(Runnable action) throws Exception {
        osgi.context()
                .addServiceListener(
                        event -> {
                            if (event.getType() == ServiceEvent.UNREGISTERING) {
                                action.run();
                            }
                        },
                        "(pool.name=orders)");
    }
}
