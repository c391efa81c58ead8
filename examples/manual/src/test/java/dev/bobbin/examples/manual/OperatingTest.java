package dev.bobbin.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.admin.LocalAdmin;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import dev.bobbin.jmx.PoolMBeans;
import java.lang.management.ManagementFactory;
import java.util.Map;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/** Runs the examples in docs/operating.md and docs/monitoring.md. */
class OperatingTest {
    @Test
    void oneCallGivesAPoolsAdminAndOneItsMBean() throws JMException {
        try (ManagedPool pool = Pools.create(PoolConfig.parse(Map.of("name", "orders", "core", 4)))) {
            PoolAdmin admin = LocalAdmin.of(pool);
            admin.limit("orders", "reports", Map.of("maxThreads", "2"));

            PoolMBeans.register(pool);

            ObjectName name = new ObjectName("dev.bobbin:type=Pool,name=orders");
            assertThat(ManagementFactory.getPlatformMBeanServer().getAttribute(name, "Core"))
                    .isEqualTo(4);
            assertThat(pool.config().ownerMaxThreads("reports")).isEqualTo(2);
        }
    }
}
