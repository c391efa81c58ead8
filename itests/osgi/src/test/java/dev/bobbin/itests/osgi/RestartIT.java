package dev.bobbin.itests.osgi;

import static dev.bobbin.api.PoolStatus.ACTIVE;
import static dev.bobbin.api.PoolStatus.INVALID;
import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.bundles.OrdersComponent;
import dev.bobbin.itests.harness.InFramework;
import dev.bobbin.itests.harness.TestBundle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;

class RestartIT extends Scene {
    @Test
    void consumersNoticeNothingOfAConfigAdminRestart() throws Exception {
        osgi.configure("orders", "core=1");
        ThreadPool pool = osgi.pool("orders");
        Thread worker = workerOf(pool);
        try (Load load = new Load(pool)) {
            load.awaitProgress();

            osgi.bundle(CONFIG_ADMIN).stop();
            load.awaitProgress();
            osgi.bundle(CONFIG_ADMIN).start();
            osgi.awaitApplied();
            load.awaitProgress();

            assertThat(load.finish()).isEmpty();
        }
        assertThat(osgi.pool("orders")).isSameAs(pool);
        assertThat(workerOf(pool)).isSameAs(worker);
        osgi.configure("orders", "core=2");
        assertThat(pool.config().core()).isEqualTo(2);
    }

    @Test
    void aPoolGoesIfConfigAdminComesBackWithoutItsConfiguration() throws Exception {
        osgi.configure("orders", "core=1");

        osgi.bundle(CONFIG_ADMIN).uninstall();
        assertThat(osgi.published("orders")).isPresent();
        osgi.install(CONFIG_ADMIN);
        osgi.awaitApplied();

        assertThat(osgi.published("orders")).isEmpty();
    }

    @Test
    void aRuntimeRestartRunsWhatWasAcceptedRefusesTheRestAndPublishesANewPool() throws Exception {
        osgi.configure("orders", "core=1");
        try (Load load = new Load(osgi.pool("orders"))) {
            load.awaitProgress();

            osgi.bundle(RUNTIME).stop();

            load.awaitRefusal();
            assertThat(load.finish()).isPresent();
        }
        osgi.bundle(RUNTIME).start();
        ThreadPool successor = osgi.pool("orders");
        assertThat(successor.stats().taskCount()).isZero();
        assertThat(result(successor.submit(() -> 42))).isEqualTo(42);
    }

    @Test
    void aRefusedEditIsInvalidAfterARestart() throws Exception {
        osgi.configure("orders", "core=1");
        osgi.configure("orders", "core=abc");
        assertStatus("orders", ACTIVE);

        restartRuntime();

        assertStatus("orders", INVALID, "core=abc");
        assertThat(osgi.published("orders")).isEmpty();
    }

    @Test
    void theConfigurationThatIsNamedAfterAPoolKeepsItOverARestart() throws Exception {
        osgi.configure("orders", "core=1");
        osgi.configure("a-copy", "name=orders", "core=2");

        restartRuntime();

        assertThat(osgi.pool("orders").config().core()).isEqualTo(1);
    }

    @Test
    @InFramework(realApi = true)
    void aComponentGetsItsPoolWhicheverOrderTheBundlesStartIn() throws Exception {
        osgi.store("orders", "core=1", "queue=array", "policy=acme");
        List<Bundle> bundles = new ArrayList<>();
        bundles.add(osgi.install(plugin("com.acme", "acme", 0)));
        bundles.add(osgi.install(TestBundle.named("com.orders")
                .with(OrdersComponent.class)
                .file("OSGI-INF/orders.xml", OrdersComponent.XML)
                .header("Service-Component", "OSGI-INF/orders.xml")));
        for (String name : List.of(
                RUNTIME, CONFIG_ADMIN, "org.apache.felix.scr", "dev.bobbin.queue.array", "dev.bobbin.factories")) {
            bundles.add(osgi.bundle(name));
        }
        Random random = new Random(1);

        for (int round = 0; round < 12; round++) {
            for (Bundle bundle : bundles) {
                bundle.stop();
            }
            Collections.shuffle(bundles, random);
            for (Bundle bundle : bundles) {
                bundle.start();
            }
            Future<?> thread = (Future<?>)
                    osgi.service(Supplier.class, "(consumer=orders)").get();
            assertThat(result(thread)).as("after starting %s", bundles).isEqualTo("orders-1");
        }
        await().untilAsserted(() -> assertThat(threadsNamed("orders-")).hasSize(1));
    }

    private void restartRuntime() throws Exception {
        osgi.bundle(RUNTIME).stop();
        osgi.bundle(RUNTIME).start();
    }
}
