package dev.bobbin.itests.extensions;

import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.harness.Container;
import dev.bobbin.itests.harness.InFramework;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.OpenType;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingStream;
import org.junit.jupiter.api.Test;

@InFramework(bundles = "dev.bobbin.jmx")
class JmxIT {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @Test
    void everyAttributeOfAPoolInTroubleIsAnOpenValue(Container felix) throws Exception {
        felix.configure("orders", "core=1", "stuckAfter=10ms");
        ThreadPool pool = felix.pool("orders");
        ObjectName orders = awaitBean("orders");
        pool.submit(() -> Integer.parseInt("seven"));
        try (Blocker unused = Blocker.runningOn(pool)) {
            pool.execute(() -> {});
            await().until(() -> rows(orders, "StuckTasks").size() == 1);

            for (MBeanAttributeInfo attribute : server.getMBeanInfo(orders).getAttributes()) {
                OpenType<?> type = (OpenType<?>) attribute.getDescriptor().getFieldValue("openType");
                assertThat(server.getAttribute(orders, attribute.getName()))
                        .matches(type::isValue, attribute.getName());
            }
            assertThat(server.getAttribute(orders, "QueueSize")).isEqualTo(1);
            assertThat(rows(orders, "RunningTasks"))
                    .map(row -> row.get("task"))
                    .containsExactly(Blocker.class.getName());
            assertThat(rows(orders, "Failures").get(0).get("cause")).asString().contains("seven");
        }
    }

    @Test
    void settingsChangeThroughAttributesAndOperations(Container felix) throws Exception {
        felix.configure("orders", "core=1", "max=2");
        ObjectName orders = awaitBean("orders");

        invoke(orders, "update", "core=5; max=6");
        invoke(orders, "set", "queue.capacity", "7");
        server.setAttribute(orders, new Attribute("Policy", "caller-runs"));
        server.setAttribute(orders, new Attribute("Max", Integer.MAX_VALUE));
        assertThatThrownBy(() -> server.setAttribute(orders, new Attribute("Queue", "arary")))
                .rootCause()
                .isExactlyInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("array");

        assertThat(felix.pool("orders").config())
                .extracting(
                        PoolConfig::core,
                        PoolConfig::max,
                        PoolConfig::queueCapacity,
                        PoolConfig::policy,
                        PoolConfig::queue)
                .containsExactly(5, PoolConfig.UNBOUNDED, 7, "caller-runs", "linked");
    }

    @Test
    void theBeansFollowThePoolsAndTheBundle(Container felix) throws Exception {
        ObjectName all = new ObjectName("dev.bobbin:type=Pools");
        ObjectName any = new ObjectName("dev.bobbin:type=Pool,*");
        felix.configure("orders", "queue=absent");
        assertThat(rows(all, "Pools")).map(row -> row.get("status")).containsExactly("WAITING");

        invoke(all, "update", "orders", "queue=array");
        invoke(awaitBean("orders"), "set", "name", "a,b=*");
        ObjectName renamed = awaitBean(ObjectName.quote("a,b=*"));
        assertThat(server.queryNames(any, null)).containsExactly(renamed);

        felix.bundle("dev.bobbin.jmx").stop();
        assertThat(server.queryNames(new ObjectName("dev.bobbin:*"), null)).isEmpty();
        felix.bundle("dev.bobbin.jmx").start();
        assertThat(server.getAttribute(renamed, "Name")).isEqualTo("a,b=*");

        invoke(all, "delete", "a,b=*");
        await().until(() -> server.queryNames(any, null).isEmpty());
    }

    @Test
    void flightRecorderHearsOfSwapsRejectionsAndStuckTasks(Container felix) throws Exception {
        Map<String, RecordedEvent> events = new ConcurrentHashMap<>();
        try (RecordingStream recording = new RecordingStream()) {
            recording.setReuse(false);
            recording.onEvent(event -> events.putIfAbsent(event.getEventType().getName(), event));
            recording.startAsync();
            felix.configure("orders", "core=1");
            felix.configure("orders", "core=1", "queue=synchronous", "policy=discard", "stuckAfter=10ms");
            try (Blocker unused = Blocker.runningOn(felix.pool("orders"))) {
                felix.pool("orders").execute(() -> {});

                await().untilAsserted(() -> assertThat(events)
                        .containsKeys("dev.bobbin.Swap", "dev.bobbin.Rejections", "dev.bobbin.StuckTask"));
            }
        }

        assertThat(events.get("dev.bobbin.Swap").getString("message")).contains("synchronous");
        assertThat(events.get("dev.bobbin.Rejections").getLong("count")).isEqualTo(1);
        assertThat(events.get("dev.bobbin.StuckTask").getString("stack")).contains("Blocker.run");
    }

    private ObjectName awaitBean(String name) throws JMException {
        ObjectName bean = new ObjectName("dev.bobbin:type=Pool,name=" + name);
        await().until(() -> server.isRegistered(bean));
        return bean;
    }

    private List<CompositeData> rows(ObjectName bean, String attribute) throws JMException {
        return Stream.of((CompositeData[]) server.getAttribute(bean, attribute)).toList();
    }

    private void invoke(ObjectName bean, String operation, String... arguments) throws JMException {
        String[] types =
                Collections.nCopies(arguments.length, String.class.getName()).toArray(String[]::new);
        server.invoke(bean, operation, arguments, types);
    }
}
