package dev.bobbin.itests.osgi;

import static dev.bobbin.api.PartKind.QUEUE;
import static dev.bobbin.api.PoolStatus.ACTIVE;
import static dev.bobbin.api.PoolStatus.DEGRADED;
import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.TaskQueues;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

class SwapIT extends Scene {
    @Test
    void aPolicySwappedOnASaturatedPoolAppliesToTheNextTask() throws Exception {
        osgi.configure("orders", "core=1", "queue.capacity=1");
        ThreadPool pool = osgi.pool("orders");
        Backlog backlog = backlog(pool, 1);
        assertFull(pool);

        osgi.configure("orders", "core=1", "queue.capacity=1", "policy=caller-runs");

        assertThat(workerOf(pool)).isSameAs(Thread.currentThread());
        backlog.assertRunsOnceInOrder();
    }

    @Test
    void aQueueSwapUnderLoadLosesNothingAndKeepsTheOrder() throws Exception {
        osgi.configure("orders", "core=1");
        try (Load load = new Load(osgi.pool("orders"))) {
            for (int round = 0; round < 4; round++) {
                for (String queue : List.of("array", "priority", "fair", "linked")) {
                    load.awaitProgress();
                    osgi.configure("orders", "core=1", "queue=" + queue);
                    assertThat(bundleOf("orders", QUEUE)).startsWith("dev.bobbin.queue." + queue);
                }
            }
            assertThat(load.finish()).isEmpty();
        }
    }

    @Test
    void aBacklogLargerThanTheNewQueueStaysAndCountsAsFull() throws Exception {
        osgi.configure("orders", "core=1");
        ThreadPool pool = osgi.pool("orders");
        Backlog backlog = backlog(pool, 50);

        osgi.configure("orders", "core=1", "queue=array", "queue.capacity=10");

        assertThat(pool.stats().queueSize()).isEqualTo(50);
        assertFull(pool);
        backlog.assertRunsOnceInOrder();
    }

    @Test
    void aBacklogThatTheNewQueueCannotTakeRefusesTheEdit() throws Exception {
        Providers.queue(emptyBundle("com.acme"), "picky", settings -> new FaultyQueue().failOffersAfter(3));
        osgi.configure("orders", "core=1");
        ThreadPool pool = osgi.pool("orders");
        Backlog backlog = backlog(pool, 10);

        osgi.configure("orders", "core=1", "queue=picky", "keepAlive=1s");

        assertThat(osgi.info("orders").refusedEdit()).contains("com.acme");
        assertThat(pool.config().keepAlive()).hasSeconds(60);
        assertStatus("orders", ACTIVE);
        backlog.assertRunsOnceInOrder();
    }

    @Test
    void aFactorySwapReplacesTheWorkers() throws Exception {
        osgi.install(plugin("com.acme", "acme", 0));
        osgi.configure("orders", "core=1");
        ThreadPool pool = osgi.pool("orders");
        Backlog backlog = backlog(pool, 5);

        osgi.configure("orders", "core=1", "factory=acme");

        backlog.assertRunsOnceInOrder();
        assertThat(workerOf(pool).getName()).isEqualTo("orders-acme");
        assertThat(pool.stats().largestPoolSize()).isEqualTo(1);
    }

    @Test
    void aPoolWhosePartsLeaveRunsOnStandInsUntilTheyReturn() throws Exception {
        Bundle acme = osgi.install(plugin("com.acme", "acme", 0));
        osgi.configure(
                "orders", "core=1", "queue=acme", "queue.capacity=5", "policy=acme", "factory=acme", "context=acme");
        ThreadPool pool = osgi.pool("orders");
        Backlog backlog = backlog(pool, 5);

        acme.stop();
        assertThat(osgi.service(PoolAdmin.class).pool("orders").orElseThrow().parts())
                .as("the parts in use by the time the bundle has stopped")
                .allMatch(part -> part.bundle().isEmpty());
        assertStatus("orders", DEGRADED, "queue=acme", "policy=acme", "factory=acme", "context=acme");
        assertThat(osgi.pool("orders")).isSameAs(pool);
        assertThat(pool.stats().queueSize()).isEqualTo(5);

        acme.start();
        assertStatus("orders", ACTIVE);
        assertThat(workerOf(pool)).isSameAs(Thread.currentThread());
        backlog.assertRunsOnceInOrder();
    }

    @Test
    void aReturningQueueThatCannotTakeTheBacklogIsTriedAgain() throws Exception {
        Bundle acme = emptyBundle("com.acme");
        ServiceRegistration<?> first = Providers.queue(acme, "picky", settings -> new FaultyQueue());
        osgi.configure("orders", "core=1", "queue=picky");
        Backlog backlog = backlog(osgi.pool("orders"), 10);
        first.unregister();

        Providers.queue(acme, "picky", settings -> new FaultyQueue().failOffersAfter(3));
        assertStatus("orders", DEGRADED, "com.acme", "10 waiting tasks");

        backlog.assertRunsOnceInOrder();
        await().untilAsserted(() -> assertStatus("orders", ACTIVE));
    }

    @Test
    void anEditThatNamesAMissingPartIsRefusedWholeAndAppliedWhenItArrives() throws Exception {
        osgi.configure("orders", "core=1");
        ThreadPool pool = osgi.pool("orders");

        osgi.configure("orders", "core=3", "queue=acme");
        assertStatus("orders", ACTIVE);
        assertThat(osgi.info("orders").refusedEdit()).contains("queue=acme");
        assertThat(pool.config().core()).isEqualTo(1);

        osgi.install(plugin("com.acme", "acme", 0));
        assertThat(osgi.info("orders").refusedEdit()).isEmpty();
        assertThat(pool.config().core()).isEqualTo(3);
    }

    @Test
    void theLastGoodSettingsStillFollowTheirPartsAfterARefusedEdit() throws Exception {
        Bundle acme = osgi.install(plugin("com.acme", "acme", 0));
        osgi.configure("orders", "queue=acme");
        osgi.configure("orders", "core=abc");

        acme.stop();
        assertStatus("orders", DEGRADED);
        acme.start();

        assertStatus("orders", ACTIVE);
        assertThat(osgi.info("orders").refusedEdit()).contains("core=abc");
    }

    @Test
    void theHighestRankedProviderOfANameWinsLiveWithNoStandInBetween() throws Exception {
        List<PoolEvent.Kind> events = new CopyOnWriteArrayList<>();
        osgi.context().registerService(PoolEventListener.class, event -> events.add(event.kind()), null);
        osgi.configure("orders", "core=1");
        Backlog backlog = backlog(osgi.pool("orders"), 20);

        osgi.install(plugin("com.low", "linked", -1));
        assertThat(bundleOf("orders", QUEUE)).startsWith("dev.bobbin.queue.linked");
        Bundle high = osgi.install(plugin("com.high", "LINKED", 1));
        assertThat(bundleOf("orders", QUEUE)).startsWith("com.high");
        high.stop();
        assertThat(bundleOf("orders", QUEUE)).startsWith("dev.bobbin.queue.linked");

        backlog.assertRunsOnceInOrder();
        await().untilAsserted(() -> assertThat(events)
                .containsExactly(PoolEvent.Kind.ADDED, PoolEvent.Kind.SWAPPED, PoolEvent.Kind.SWAPPED));
    }

    @Test
    void aChangedRankingTakesEffect() throws Exception {
        ServiceRegistration<QueueProvider> rival =
                Providers.queue(emptyBundle("com.acme"), "linked", settings -> TaskQueues.fifo(settings.capacity()));
        osgi.configure("orders", "core=1");
        assertThat(bundleOf("orders", QUEUE)).startsWith("dev.bobbin.queue.linked");

        rival.setProperties(FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_RANKING, 7)));

        assertThat(bundleOf("orders", QUEUE)).startsWith("com.acme");
    }

    @Test
    void theSameSettingsAgainChangeNoThreadQueueOrCounter() throws Exception {
        AtomicInteger queuesMade = new AtomicInteger();
        Providers.queue(emptyBundle("com.acme"), "counted", settings -> {
            queuesMade.incrementAndGet();
            return TaskQueues.fifo(settings.capacity());
        });
        osgi.configure("orders", "core=1", "queue=counted");
        ThreadPool pool = osgi.pool("orders");
        Thread worker = workerOf(pool);
        Object service = osgi.published("orders").orElseThrow();

        osgi.configure("orders", "core=1", "queue=counted");
        osgi.configure("orders", "CORE= 1", "queue=Counted", "keep-alive=1m");

        assertThat(workerOf(pool)).isSameAs(worker);
        assertThat(queuesMade).hasValue(1);
        assertThat(osgi.published("orders").orElseThrow()).isEqualTo(service);
        await().until(() -> pool.stats().completedCount() == 2);
    }

    @Test
    void aReferenceAndItsViewsOutliveAChangeOfEverything() throws Exception {
        osgi.install(plugin("com.acme", "acme", 0));
        osgi.configure("orders", "core=1");
        ThreadPool pool = osgi.pool("orders");
        var keyed = pool.withKey("customer");
        var urgent = pool.withPriority(1);
        workerOf(pool);

        osgi.configure("orders", "core=2", "queue=priority", "policy=acme", "factory=acme", "context=acme");

        await().until(() -> workerOf(keyed).getName().equals("orders-acme"));
        await().until(() -> workerOf(urgent).getName().equals("orders-acme"));
        assertThat(pool.stats().taskCount()).isGreaterThanOrEqualTo(3);
    }

    private static void assertFull(ThreadPool pool) {
        assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }
}
