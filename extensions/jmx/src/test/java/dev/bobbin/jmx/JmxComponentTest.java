package dev.bobbin.jmx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEvent.Kind;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JmxComponentTest {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final PoolAdmin admin = mock();
    private final JmxComponent component = new JmxComponent(admin);

    @BeforeEach
    void activate() {
        when(admin.update(any(), any())).thenReturn(new PoolAdmin.Change(true, true, "applied"));
        component.activate();
    }

    @AfterEach
    void deactivate() {
        component.deactivate();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,type=Memory", "a=b", "a:b", "\"a\"", "a*", "a?", "a\\,b"})
    void aNameThatMeansSomethingToJmxIsQuoted(String pool) throws JMException {
        component.onEvent(event(Kind.ADDED, pool));

        assertThat(poolBeans())
                .map(name -> ObjectName.unquote(name.getKeyProperty("name")))
                .containsExactly(pool);
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "night shift", "订单", "<b>a\\b</b>"})
    void anyOtherNameIsLeftAsItIs(String pool) throws JMException {
        component.onEvent(event(Kind.ADDED, pool));

        assertThat(poolBeans()).map(name -> name.getKeyProperty("name")).containsExactly(pool);
    }

    @Test
    void anEventThatArrivesAfterTheEndRegistersNothing() throws JMException {
        component.deactivate();
        component.onEvent(event(Kind.ADDED, "orders"));

        assertThat(server.queryNames(new ObjectName("dev.bobbin:*"), null)).isEmpty();
    }

    @Test
    void aSecondFrameworkLeavesTheFirstOnesBeansAlone() throws JMException {
        component.onEvent(event(Kind.ADDED, "orders"));
        JmxComponent second = new JmxComponent(admin);

        second.activate();
        second.onEvent(event(Kind.ADDED, "orders"));
        second.onEvent(event(Kind.REMOVED, "orders"));
        second.deactivate();

        assertThat(server.queryNames(new ObjectName("dev.bobbin:*"), null)).hasSize(2);
    }

    @Test
    void operationsNameTheirParameters() throws JMException {
        assertThat(server.getMBeanInfo(new ObjectName("dev.bobbin:type=Pools")).getOperations())
                .flatExtracting((MBeanOperationInfo operation) -> List.of(operation.getSignature()))
                .map(MBeanParameterInfo::getName)
                .containsOnly("pool", "settings");
    }

    @Test
    void severalSettingsChangeAtOnce() throws JMException {
        assertThat(orders().update(" Core = 8;max=16; policy= ;")).isEqualTo("applied");

        verify(admin).update("orders", Map.of("core", "8", "max", "16", "policy", ""));
    }

    @Test
    void settingsThatCannotBeReadAreRefused() throws JMException {
        PoolMXBean orders = orders();

        assertThatThrownBy(() -> orders.update("core=8; max")).hasMessageContaining("found \"max\"");
        assertThatThrownBy(() -> orders.update("core=8; CORE=9")).hasMessage("CORE is given twice");
    }

    @Test
    void theLargestIntMeansUnboundedBothWays() throws JMException {
        orders().setQueueCapacity(Integer.MAX_VALUE);

        verify(admin).update("orders", Map.of("queue.capacity", "unbounded"));
    }

    @Test
    void aSetterWhoseChangeIsNotInForceSaysSo() throws JMException {
        when(admin.update(any(), any())).thenReturn(new PoolAdmin.Change(false, true, "stored, not applied"));
        PoolMXBean orders = orders();

        assertThatThrownBy(() -> orders.setCore(2)).hasMessage("stored, not applied");
    }

    @Test
    void aRefusalCarriesNoClassOfAPlugIn() throws JMException {
        when(admin.update(any(), any())).thenThrow(new IllegalArgumentException("queue=x: no", new Exception() {}));
        PoolMXBean orders = orders();

        assertThatThrownBy(() -> orders.setQueue("x")).hasMessage("queue=x: no").hasNoCause();
    }

    private PoolMXBean orders() throws JMException {
        component.onEvent(event(Kind.ADDED, "orders"));
        return JMX.newMXBeanProxy(server, new ObjectName("dev.bobbin:type=Pool,name=orders"), PoolMXBean.class);
    }

    private Set<ObjectName> poolBeans() throws JMException {
        return server.queryNames(new ObjectName("dev.bobbin:type=Pool,*"), null);
    }

    private static PoolEvent event(Kind kind, String pool) {
        return new PoolEvent(Instant.EPOCH, pool, kind, "", 0, List.of());
    }
}
