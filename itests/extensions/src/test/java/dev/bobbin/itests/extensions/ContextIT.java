package dev.bobbin.itests.extensions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.itests.harness.Container;
import dev.bobbin.itests.harness.InFramework;
import dev.bobbin.itests.harness.TestBundle;
import io.micrometer.context.ContextRegistry;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;

/** Consumers, SLF4J and context-propagation are all inside the framework here. */
@InFramework(bundles = "dev.bobbin.context", properties = "org.ops4j.pax.logging.DefaultServiceLog.level=ERROR")
class ContextIT {
    @Test
    void theMdcReachesATaskThoughSlf4jCameAfterThePool(Container felix) throws Exception {
        felix.configure("orders", "context=micrometer");
        felix.install("org.ops4j.pax.logging.pax-logging-api");
        felix.install(
                TestBundle.named("logging").activator(LoggingConsumer.class).importing("org.slf4j"));

        assertThat(felix.service(Callable.class).call()).isEqualTo("42");
    }

    @Test
    void anAccessorServiceIsCarriedUntilItsBundleStops(Container felix) throws Exception {
        felix.configure("orders", "context=micrometer");
        Bundle tenants = felix.install(
                TestBundle.named("tenants").activator(TenantConsumer.class).importing("io.micrometer.context"));
        Class<?> registryType = tenants.loadClass(ContextRegistry.class.getName());
        Object registry = registryType.getMethod("getInstance").invoke(null);

        assertThat(felix.service(Callable.class).call()).isEqualTo("acme");
        assertThat(registry.toString()).contains("TenantConsumer");

        tenants.stop();
        assertThat(registry.toString()).doesNotContain("TenantConsumer");
    }
}
