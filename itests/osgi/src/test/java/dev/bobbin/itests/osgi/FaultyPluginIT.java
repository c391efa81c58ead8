package dev.bobbin.itests.osgi;

import static dev.bobbin.api.PartKind.QUEUE;
import static dev.bobbin.api.PoolStatus.ACTIVE;
import static dev.bobbin.api.PoolStatus.DEGRADED;
import static dev.bobbin.api.PoolStatus.WAITING;
import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;

class FaultyPluginIT extends Scene {
    private final Gate hang = new Gate();
    private Bundle faulty;

    @BeforeEach
    void startABystander() throws Exception {
        faulty = emptyBundle("com.faulty");
        osgi.configure("bystander", "core=1");
    }

    /** Whatever a test has left hanging, another pool can still be changed and used. */
    @AfterEach
    void theBystanderIsUnaffected() throws Exception {
        try (hang) {
            ThreadPool bystander = osgi.pool("bystander");
            osgi.store("bystander", "core=2", "queue=array");
            await().until(() -> bystander.config().core() == 2);
            assertThat(result(bystander.submit(() -> 42))).isEqualTo(42);
        }
    }

    @Test
    void aProviderThatThrowsIsNamedAndAskedAgainAtTheNextDelivery() throws Exception {
        AtomicBoolean broken = new AtomicBoolean(true);
        Providers.queue(faulty, "bad", settings -> {
            if (broken.get()) {
                throw new NoClassDefFoundError("com/faulty/Missing");
            }
            return TaskQueues.fifo(1);
        });

        osgi.configure("orders", "queue=bad");
        assertStatus("orders", WAITING, "com.faulty", "com/faulty/Missing");

        broken.set(false);
        osgi.configure("orders", "queue=bad");
        assertStatus("orders", ACTIVE);
    }

    @Test
    void aProviderThatReturnsNullRefusesTheEdit() throws Exception {
        Providers.queue(faulty, "bad", settings -> null);
        osgi.configure("orders", "core=1");

        osgi.configure("orders", "core=1", "queue=bad");

        assertThat(osgi.info("orders").refusedEdit()).contains("com.faulty", "null");
        assertThat(osgi.pool("orders").config().queue()).isEqualTo("linked");
    }

    @Test
    void aProviderThatHangsIsNamedTiesUpFewThreadsAndIsUsedIfItAnswers() throws Exception {
        Providers.queue(faulty, "slow", settings -> {
            hang.run();
            return TaskQueues.fifo(1);
        });
        for (int i = 0; i < 30; i++) {
            osgi.store("stuck" + i, "queue=slow");
        }
        registerQueueNamedBy(() -> {
            hang.run();
            return "nameless";
        });
        osgi.store("orders", "queue=nameless");

        assertStatus("stuck29", WAITING, "com.faulty", "no answer");
        assertStatus("orders", WAITING, "com.faulty", "not given its name");
        assertThat(hang.arrived()).isEqualTo(5);

        hang.open();
        assertThat(osgi.pool("stuck29").config().queue()).isEqualTo("slow");
        assertThat(osgi.pool("orders").config().queue()).isEqualTo("nameless");
    }

    @Test
    void aLaterEditOvertakesOneWhoseProviderHangs() throws Exception {
        Providers.queue(faulty, "slow", settings -> {
            hang.run();
            return TaskQueues.fifo(1);
        });
        osgi.configure("orders", "core=1");
        osgi.store("orders", "queue=slow");
        await().until(() -> hang.arrived() == 1);

        osgi.configure("orders", "core=3");

        assertThat(osgi.pool("orders").config().core()).isEqualTo(3);
        await().until(() -> hang.interrupted() == 1);
    }

    @Test
    void aProviderThatCannotGiveItsNameIsNamed() throws Exception {
        registerQueueNamedBy(() -> null);

        osgi.configure("orders", "queue=bad");

        assertStatus("orders", WAITING, "com.faulty", "name is empty");
    }

    @Test
    void aBrokenProviderThatOutranksAGoodOneLeavesThePoolOnTheGoodPart() throws Exception {
        osgi.configure("orders", "core=1", "queue=priority");
        Backlog backlog = backlog(osgi.pool("orders"), 5);

        Providers.queue(faulty, "priority", settings -> null)
                .setProperties(FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_RANKING, 1)));
        assertStatus("orders", DEGRADED, "com.faulty");
        assertThat(bundleOf("orders", QUEUE)).startsWith("dev.bobbin.queue.priority");

        faulty.stop();
        assertStatus("orders", ACTIVE);
        backlog.assertRunsOnceInOrder();
    }

    @Test
    void aQueueThatThrowsFromOfferFailsThatSubmitterOnly() throws Exception {
        Providers.queue(faulty, "bad", settings -> new FaultyQueue().failOffersAfter(5));
        osgi.configure("orders", "core=1", "queue=bad");
        ThreadPool pool = osgi.pool("orders");
        Backlog backlog = backlog(pool, 5);

        assertRefusedBecauseOf(pool, "offer is broken");
        backlog.assertRunsOnceInOrder();
    }

    @Test
    void aQueueThatThrowsFromPollDegradesThePoolAndItsTasksAreKept() throws Exception {
        AtomicReference<FaultyQueue> inUse = new AtomicReference<>();
        Providers.queue(faulty, "bad", settings -> inUse.updateAndGet(old -> new FaultyQueue()));
        osgi.configure("orders", "core=1", "queue=bad");
        Backlog backlog = backlog(osgi.pool("orders"), 10);

        inUse.get().failPolls();

        backlog.assertRunsOnceInOrder();
        await().untilAsserted(() -> assertStatus("orders", DEGRADED, "com.faulty", "poll is broken"));
        osgi.configure("orders", "core=1", "queue=bad");
        assertStatus("orders", ACTIVE);
    }

    @Test
    void aQueueThatThrowsAtAPrestartedWorkerDegradesThePool() throws Exception {
        FaultyQueue broken = new FaultyQueue();
        broken.failPolls();
        Providers.queue(faulty, "bad", settings -> broken);

        osgi.configure("orders", "core=1", "prestart=true", "queue=bad");

        assertThat(result(osgi.pool("orders").submit(() -> 42))).isEqualTo(42);
        await().untilAsserted(() -> assertStatus("orders", DEGRADED, "com.faulty"));
    }

    @Test
    void aQueueThatHangsInASwapIsNamedAndHoldsUpNoOtherPool() throws Exception {
        Providers.queue(faulty, "bad", settings -> new FaultyQueue().beforeEachOffer(hang));
        for (String pool : new String[] {"a", "b", "c"}) {
            osgi.configure(pool, "core=1");
            backlog(osgi.pool(pool), 1);
        }

        for (String pool : new String[] {"a", "b", "c"}) {
            osgi.store(pool, "core=1", "queue=bad");
        }

        await().until(() -> hang.arrived() == 3);
        PoolAdmin admin = osgi.service(PoolAdmin.class);
        await().until(() -> admin.pool("a").orElseThrow().refusedEdit().contains("com.faulty"));
    }

    @Test
    void aPolicyThatThrowsFailsThatSubmitterOnly() throws Exception {
        Providers.policy(faulty, "bad", rejection -> {
            throw new IllegalStateException("policy is broken");
        });
        osgi.configure("orders", "core=1", "queue.capacity=5", "policy=bad");
        ThreadPool pool = osgi.pool("orders");
        Backlog backlog = backlog(pool, 5);

        assertRefusedBecauseOf(pool, "policy is broken");
        backlog.assertRunsOnceInOrder();
    }

    @Test
    void aPolicyThatResubmitsDoesNotRecurseWithoutEnd() throws Exception {
        Providers.policy(faulty, "again", rejection -> {
            osgi.pool("orders").execute(rejection.task());
            return Outcome.FORWARDED;
        });
        osgi.configure("orders", "core=1", "queue.capacity=5", "policy=again");
        ThreadPool pool = osgi.pool("orders");
        Backlog backlog = backlog(pool, 5);

        assertRefusedBecauseOf(pool, "com.faulty");
        backlog.assertRunsOnceInOrder();
    }

    @Test
    void aFactoryThatThrowsFailsTheSubmitterUntilItIsReplaced() throws Exception {
        Providers.factory(faulty, "bad", worker -> {
            throw new IllegalStateException("factory is broken");
        });
        osgi.configure("orders", "core=1", "factory=bad");
        ThreadPool pool = osgi.pool("orders");

        assertRefusedBecauseOf(pool, "factory is broken");

        osgi.configure("orders", "core=1");
        assertThat(result(pool.submit(() -> 42))).isEqualTo(42);
    }

    private static void assertRefusedBecauseOf(ThreadPool pool, String cause) {
        assertThatThrownBy(() -> pool.execute(() -> {}))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("com.faulty")
                .hasStackTraceContaining(cause);
    }

    private void registerQueueNamedBy(Supplier<String> name) {
        QueueProvider provider = new QueueProvider() {
            @Override
            public String name() {
                return name.get();
            }

            @Override
            public TaskQueue create(PartSettings settings) {
                return TaskQueues.fifo(1);
            }
        };
        faulty.getBundleContext().registerService(QueueProvider.class, provider, null);
    }
}
