package dev.bobbin.jmx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.bobbin.admin.LocalAdmin;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity.OwnerLoad;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolMBeansTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final List<ManagedPool> pools = new ArrayList<>();
    private final List<PoolMBeans> registered = new ArrayList<>();

    @AfterEach
    void closingLeavesNoBean() throws JMException {
        registered.forEach(PoolMBeans::close);
        assertThat(server.queryNames(new ObjectName("dev.bobbin:*"), null)).isEmpty();
        pools.forEach(ManagedPool::shutdownNow);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,type=Memory", "a=b", "a:b", "\"a\"", "a*", "a?", "a\\,b"})
    void aNameThatMeansSomethingToJmxIsQuoted(String name) throws JMException {
        shown(name);

        assertThat(names()).map(ObjectName::unquote).containsExactly(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "night shift", "订单", "<b>a\\b</b>"})
    void anyOtherNameIsLeftAsItIs(String name) throws JMException {
        shown(name);

        assertThat(names()).containsExactly(name);
    }

    @Test
    void aBeanFollowsItsPoolsNameAndLeavesWithIt() {
        ManagedPool pool = shown("orders");

        pool.reconfigure(pool.config().with(Map.of("name", "sales")));
        await().atMost(PATIENCE).until(() -> names().equals(List.of("sales")));
        pool.close();

        await().atMost(PATIENCE).until(() -> names().isEmpty());
    }

    @Test
    void aPoolThatIsMadeAnewTakesItsNameOver() throws JMException {
        shown("orders").close();

        shown("orders").reconfigure(PoolConfig.builder("orders").core(7).build());

        assertThat(orders().getCore()).isEqualTo(7);
    }

    @Test
    void aNameThatIsTakenStaysWithItsHolder() throws JMException {
        shown("orders").reconfigure(PoolConfig.builder("orders").core(7).build());

        PoolMBeans.register(pool("orders")).close();

        assertThat(orders().getCore()).isEqualTo(7);
    }

    @Test
    void anAdminsLaterPoolsGetBeansAndOperationsNameTheirParameters() throws JMException {
        LocalAdmin admin = LocalAdmin.of();
        registered.add(PoolMBeans.register(admin));

        admin.add(pool("orders"));

        await().atMost(PATIENCE).until(() -> names().equals(List.of("orders")));
        assertThat(server.getMBeanInfo(new ObjectName("dev.bobbin:type=Pools")).getOperations())
                .flatExtracting((MBeanOperationInfo operation) -> List.of(operation.getSignature()))
                .map(MBeanParameterInfo::getName)
                .containsOnly("pool", "settings");
    }

    @Test
    void severalSettingsChangeAtOnce() throws JMException {
        ManagedPool pool = shown("orders");

        assertThat(orders().update(" Core = 8;max=16; policy= ;")).contains("core 1 -> 8");

        assertThat(pool.config().max()).isEqualTo(16);
    }

    @Test
    void anOwnerIsSeenLimitedAndStopped() throws JMException {
        ExecutorService shop = shown("orders").withOwner("shop");
        PoolMXBean orders = orders();
        Future<?> running = shop.submit(() -> new CountDownLatch(1).await(1, TimeUnit.HOURS));
        await().atMost(PATIENCE).until(() -> orders.getRunningTasks().size() == 1);
        Future<?> waiting = shop.submit(() -> {});
        long id = orders.getRunningTasks().get(0).id();

        assertThat(orders.getOwners()).containsExactly(new OwnerLoad("shop", 1, 1));
        await().atMost(PATIENCE).until(() -> orders.stack(id).toString().contains("CountDownLatch.await"));
        assertThat(orders.limit("shop", "maxThreads=1; maxQueued=5")).contains("owner.shop.maxQueued (unset) -> 5");
        assertThat(orders.cancelWaiting("shop")).startsWith("Cancelled 1 waiting future");
        assertThat(orders.interruptOwner("shops")).startsWith("No task of shops");
        assertThat(orders.interrupt(id)).startsWith("Interrupted task " + id);

        assertThat(waiting).isCancelled();
        assertThatThrownBy(running::get).hasCauseInstanceOf(InterruptedException.class);
        await().atMost(PATIENCE).until(() -> orders.getRecentRunTime().samples() == 1);
    }

    @Test
    void settingsThatCannotBeReadAreRefused() throws JMException {
        shown("orders");
        PoolMXBean orders = orders();

        assertThatThrownBy(() -> orders.update("core=8; max")).hasMessage("expected KEY=VALUE, not 'max'");
        assertThatThrownBy(() -> orders.update("core=8; CORE=9")).hasMessage("CORE is given twice");
    }

    @Test
    void theLargestIntMeansUnboundedBothWays() throws JMException {
        ManagedPool pool = shown("orders");

        orders().setQueueCapacity(Integer.MAX_VALUE);

        assertThat(pool.config().toMap()).containsEntry("queue.capacity", "unbounded");
        assertThat(orders().getQueueCapacity()).isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void aSetterWhoseChangeIsNotInForceSaysSo() {
        PoolAdmin admin = mock();
        when(admin.update(any(), any())).thenReturn(new PoolAdmin.Change(false, true, "stored, not applied"));

        assertThatThrownBy(() -> new PoolBean(admin, "orders").setCore(2)).hasMessage("stored, not applied");
    }

    @Test
    void aRefusalCarriesNoClassOfAPlugIn() {
        PoolAdmin admin = mock();
        when(admin.update(any(), any())).thenThrow(new IllegalArgumentException("queue=x: no", new Exception() {}));

        assertThatThrownBy(() -> new PoolBean(admin, "orders").setQueue("x"))
                .hasMessage("queue=x: no")
                .hasNoCause();
    }

    private ManagedPool pool(String name) {
        ManagedPool pool = Pools.create(PoolConfig.builder(name).core(1).build());
        pools.add(pool);
        return pool;
    }

    private ManagedPool shown(String name) {
        ManagedPool pool = pool(name);
        registered.add(PoolMBeans.register(pool));
        return pool;
    }

    private PoolMXBean orders() throws JMException {
        return JMX.newMXBeanProxy(server, new ObjectName("dev.bobbin:type=Pool,name=orders"), PoolMXBean.class);
    }

    private List<String> names() throws JMException {
        Set<ObjectName> names = server.queryNames(new ObjectName("dev.bobbin:type=Pool,*"), null);
        return names.stream().map(name -> name.getKeyProperty("name")).toList();
    }
}
