package dev.bobbin.itests.extensions;

import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.itests.harness.Container;
import dev.bobbin.itests.harness.InFramework;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.osgi.framework.ServiceRegistration;

/** The registry is the host application's. The launcher's tests run Micrometer as bundles. */
@InFramework(
        bundles = "dev.bobbin.micrometer",
        packages = {"io.micrometer.core.instrument;version=1.18", "io.micrometer.core.instrument.binder;version=1.18"})
class MicrometerIT {
    private final MeterRegistry registry = new SimpleMeterRegistry();

    @Test
    void theMetersFollowPoolsAsTheyComeAreRenamedAndGo(Container felix) throws Exception {
        felix.configure("early", "core=3");
        felix.context().registerService(MeterRegistry.class, registry, null);
        awaitPools("early");

        felix.configure("orders", "core=1");
        felix.pool("orders").submit(() -> {}).get();
        awaitPools("early", "orders");

        felix.configure("orders", "name=sales", "core=2");
        awaitPools("early", "sales");
        await().untilAsserted(() -> assertThat(
                        registry.find("executor.completed").tag("name", "sales").functionCounters())
                .map(FunctionCounter::count)
                .containsExactly(1.0));
        await().untilAsserted(() -> assertThat(
                        registry.find("executor.pool.core").tag("name", "sales").gauges())
                .map(Gauge::value)
                .containsExactly(2.0));

        felix.configuration("early").delete();
        awaitPools("sales");
    }

    @Test
    void theMetersLeaveWithTheRegistryAndWithTheBundle(Container felix) throws Exception {
        felix.configure("orders", "core=1");
        ServiceRegistration<?> service = felix.context().registerService(MeterRegistry.class, registry, null);
        awaitPools("orders");

        felix.bundle("dev.bobbin.micrometer").stop();
        assertThat(registry.getMeters()).isEmpty();
        felix.bundle("dev.bobbin.micrometer").start();
        awaitPools("orders");

        service.unregister();
        assertThat(registry.getMeters()).isEmpty();
    }

    @Test
    void aPoolThatDoesNotRunAndARefusedEditShow(Container felix) throws Exception {
        felix.context().registerService(MeterRegistry.class, registry, null);

        felix.configure("orders", "core=abc");
        awaitStatus("INVALID", 0);
        assertThat(registry.find("executor.active").gauges()).isEmpty();
        felix.configure("orders", "core=1");
        awaitStatus("ACTIVE", 0);
        felix.configure("orders", "core=abc");
        awaitStatus("ACTIVE", 1);

        felix.configure("early", "queue=nowhere");
        awaitPools("orders", "early");
        felix.configuration("early").delete();
        awaitPools("orders");
    }

    private void awaitStatus(String status, double refused) {
        await().untilAsserted(() -> {
            assertThat(registry.find("bobbin.pool.info").gauges())
                    .map(gauge -> gauge.getId().getTag("status"))
                    .containsExactly(status);
            assertThat(registry.find("bobbin.edit.refused").gauges())
                    .map(Gauge::value)
                    .containsExactly(refused);
        });
    }

    private void awaitPools(String... names) {
        await().untilAsserted(() -> assertThat(registry.getMeters())
                .map(meter -> meter.getId().getTag("name"))
                .hasSameElementsAs(List.of(names)));
    }
}
