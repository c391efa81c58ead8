package dev.bobbin.itests.extensions;

import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.itests.harness.Container;
import dev.bobbin.itests.harness.InFramework;
import org.apache.felix.hc.api.Result;
import org.apache.felix.hc.api.Result.Status;
import org.apache.felix.hc.api.execution.HealthCheckExecutionOptions;
import org.apache.felix.hc.api.execution.HealthCheckExecutor;
import org.apache.felix.hc.api.execution.HealthCheckSelector;
import org.junit.jupiter.api.Test;

/** The check, as Felix Health Check's own executor finds and runs it. */
@InFramework(
        bundles = {"org.apache.felix.healthcheck.core", "dev.bobbin.health"},
        packages = {
            "org.apache.felix.hc.api;version=2.0",
            "org.apache.felix.hc.api.condition;version=1.0",
            "org.apache.felix.hc.api.execution;version=2.0",
            "org.osgi.service.event;version=1.4",
            "org.osgi.service.servlet.context;version=2.0",
            "org.slf4j;version=1.7.36"
        })
class HealthIT {
    private final Container felix;

    HealthIT(Container felix) {
        this.felix = felix;
    }

    @Test
    void aRunningPoolWarnsWhileItIsInTrouble() throws Exception {
        felix.configure("orders", "core=1", "queue=array", "stuckAfter=10ms");
        awaitResult(Status.OK, "orders: ACTIVE");

        felix.bundle("dev.bobbin.queue.array").stop();
        awaitResult(Status.WARN, "orders: DEGRADED", "array");
        felix.bundle("dev.bobbin.queue.array").start();
        awaitResult(Status.OK, "orders: ACTIVE");

        try (Blocker unused = Blocker.runningOn(felix.pool("orders"))) {
            awaitResult(Status.WARN, "orders: STUCK", "Blocker");
        }
        felix.configure("orders", "core=many");
        awaitResult(Status.WARN, "orders: EDIT_REFUSED", "many");
    }

    @Test
    void itFailsWhileAPoolOrTheRuntimeIsMissing() throws Exception {
        felix.configure("orders", "core=many");
        awaitResult(Status.CRITICAL, "orders: INVALID", "many");

        felix.configure("orders", "queue=absent");
        awaitResult(Status.TEMPORARILY_UNAVAILABLE, "orders: WAITING", "absent");

        felix.bundle("dev.bobbin.runtime").stop();
        awaitResult(Status.TEMPORARILY_UNAVAILABLE, "runtime bundle is not running");
    }

    private void awaitResult(Status status, String... words) {
        HealthCheckExecutor executor = felix.service(HealthCheckExecutor.class);
        HealthCheckExecutionOptions uncached = new HealthCheckExecutionOptions().setForceInstantExecution(true);
        await().untilAsserted(() -> assertThat(executor.execute(HealthCheckSelector.tags("bobbin"), uncached))
                .singleElement()
                .satisfies(execution -> {
                    Result result = execution.getHealthCheckResult();
                    assertThat(result.toString()).contains(words);
                    assertThat(result.getStatus()).isEqualTo(status);
                }));
    }
}
