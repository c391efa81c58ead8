package dev.bobbin.admin;

import static dev.bobbin.api.PoolEvent.Kind.ADDED;
import static dev.bobbin.api.PoolEvent.Kind.RECONFIGURED;
import static dev.bobbin.api.PoolEvent.Kind.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolHealth.Finding;
import dev.bobbin.api.PoolHealth.Status;
import dev.bobbin.api.StoredPool;
import dev.bobbin.executor.Pools;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LocalAdminTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final List<ManagedPool> pools = new ArrayList<>();
    private final ManagedPool orders = pool("orders");
    private final LocalAdmin admin = LocalAdmin.of(orders);

    @AfterEach
    void stop() {
        pools.forEach(ManagedPool::shutdownNow);
    }

    @Test
    void aChangeIsInForceAtOnceAndSaysThatItWillNotLast() {
        PoolAdmin.Change change = admin.update("orders", Map.of("Core", " 3 ", "stuckAfter", "5s"));

        assertThat(orders.config().core()).isEqualTo(3);
        assertThat(change.applied()).isTrue();
        assertThat(change.lasting()).isFalse();
        assertThat(change.message()).contains("core 1 -> 3", "not last");
    }

    @Test
    void anEmptyValueReturnsASettingToItsDefault() {
        PoolConfig before = orders.config();
        admin.update("orders", Map.of("stuckAfter", "5s"));

        admin.update("orders", Map.of("stuck-after", ""));

        assertThat(orders.config()).isEqualTo(before);
    }

    @Test
    void aWrongChangeIsRefusedWhole() {
        PoolConfig before = orders.config();
        admin.add(pool("sales"));

        refused(Map.of("core", "2", "max", "many"), "max=many");
        refused(Map.of("core", "2", "queue", "aray"), "aray");
        refused(Map.of("core", "2", "cores", ""), "cores");
        refused(Map.of("core", "2", "name", "sales"), "exists already");

        assertThat(orders.config()).isEqualTo(before);
    }

    @Test
    void aChangeBasedOnOlderSettingsIsRefused() {
        StoredPool read = admin.stored().get(0);
        admin.updateStored(read.pid(), read.settings(), Map.of("core", "2"));

        assertThatThrownBy(() -> admin.updateStored(read.pid(), read.settings(), Map.of("core", "3")))
                .isInstanceOf(ConcurrentModificationException.class)
                .hasMessageContaining("core 1 -> 2");
    }

    @Test
    void anOwnerIsLimitedAndFreedAgain() {
        admin.update("orders", Map.of("core", "8"));

        admin.limit("orders", "Shop.Reports", Map.of("maxThreads", "25%", "MAXQUEUED", "10"));
        assertThat(orders.config().ownerMaxThreads("Shop.Reports")).isEqualTo(2);
        assertThat(orders.config().ownerMaxQueued("Shop.Reports")).isEqualTo(10);
        admin.limit("orders", "Shop.Reports", Map.of("maxThreads", "", "maxQueued", ""));

        assertThat(orders.config().limitsOwners()).isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> admin.limit("orders", "shop", Map.of("core", "1")))
                .withMessageContaining("core is not a limit");
    }

    @Test
    void twoAdminsMayEachHaveAPoolOfOneNameButOneMayNot() {
        ManagedPool namesake = pool("orders");

        LocalAdmin.of(namesake).update("orders", Map.of("core", "5"));

        assertThat(orders.config().core()).isEqualTo(1);
        assertThatIllegalArgumentException().isThrownBy(() -> admin.add(namesake));
    }

    @Test
    void aListenerHearsOfItsAdminsPoolsOnlyEvenWhenNobodyAsks() {
        List<PoolEvent> heard = new CopyOnWriteArrayList<>();
        admin.addListener(heard::add);
        LocalAdmin.of(pool("other")).update("other", Map.of("core", "2"));
        ManagedPool sales = pool("sales");

        admin.add(sales);
        sales.reconfigure(sales.config().with(Map.of("core", 2)));
        await().atMost(PATIENCE).until(() -> heard.size() == 2);
        sales.close();

        await().atMost(PATIENCE).until(() -> heard.size() == 3);
        assertThat(heard)
                .extracting(PoolEvent::pool, PoolEvent::kind)
                .containsExactly(tuple("sales", ADDED), tuple("sales", RECONFIGURED), tuple("sales", REMOVED));
    }

    @Test
    void aRefusedEditIsAWarningUntilTheSettingsChange() {
        assertThat(admin.health().findings()).containsExactly(new Finding("orders", Status.OK, "ACTIVE"));

        admin.setRefusedEdit("orders", "core=x\nOK");
        assertThat(admin.health().findings())
                .containsExactly(new Finding("orders", Status.WARN, "EDIT_REFUSED: core=x\\nOK"));
        orders.reconfigure(orders.config().with(Map.of("core", 2)));

        assertThat(admin.health().status()).isEqualTo(Status.OK);
    }

    @Test
    void aPoolThatStarvesItselfIsCritical() {
        admin.add(pool("sales"));
        admin.update("orders", Map.of("stuckAfter", "1ms"));

        orders.submit(() -> CompletableFuture.supplyAsync(() -> 1, orders).get());

        await().atMost(PATIENCE).until(() -> admin.health().status() == Status.CRITICAL);
    }

    @Test
    void aPoolThatIsDroppedUnclosedIsCollectedThoughItIsWatchedAndListenedTo() {
        ManagedPool dropped = Pools.create(PoolConfig.builder("dropped").build());
        admin.addListener(event -> {});
        admin.add(dropped);
        WeakReference<ManagedPool> reference = new WeakReference<>(dropped);
        assertThat(admin.report("dropped")).isPresent();
        dropped = null;

        await().atMost(PATIENCE).until(() -> {
            System.gc();
            return reference.refersTo(null);
        });

        assertThat(admin.pools()).hasSize(1);
    }

    private void refused(Map<String, String> changes, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> admin.update("orders", changes))
                .withMessageContaining(cause);
    }

    private ManagedPool pool(String name) {
        ManagedPool pool = Pools.create(PoolConfig.builder(name).core(1).build());
        pools.add(pool);
        return pool;
    }
}
