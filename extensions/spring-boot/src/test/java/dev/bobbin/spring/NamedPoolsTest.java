package dev.bobbin.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.ThreadPool;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskExecutor;
import org.springframework.scheduling.annotation.Scheduled;

class NamedPoolsTest extends InAnApplication {
    record Injected(
            Executor orders,
            ThreadPool mail,
            @Qualifier("orders") TaskExecutor qualified,
            AsyncTaskExecutor any) {}

    static class OnOrders {
        final CompletableFuture<String> thread = new CompletableFuture<>();

        @Scheduled(fixedDelay = 10, scheduler = "orders")
        void tick() {
            thread.complete(threadName());
        }
    }

    @Test
    void aPoolIsFoundByItsNameAndDisplacesNothing() throws Exception {
        add(Injected.class);
        add(OnOrders.class);
        Service service = start("bobbin.pools.orders.core=1", "bobbin.pools.mail.core=1");
        Injected injected = context.getBean(Injected.class);

        assertThat(result(service.order(InAnApplication::threadName))).isEqualTo("orders-1");
        assertThat(result(context.getBean(OnOrders.class).thread)).isEqualTo("orders-1");
        assertThat(result(service.call(InAnApplication::threadName))).isEqualTo("task-1");
        assertThat(injected.orders())
                .isSameAs(injected.qualified())
                .isEqualTo(context.getBean("orders", ManagedPool.class));
        assertThat(injected.mail().name()).isEqualTo("mail");
        assertThat(injected.any()).isSameAs(context.getBean(EXECUTOR));
    }

    @Test
    void everyWayInPassesTheDecorator() throws Exception {
        add(Decorated.class);
        Service service = start("bobbin.pools.orders.core=1");
        Callable<String> tenant = TENANT::get;
        TENANT.set("acme");

        assertThat(result(service.order(tenant))).isEqualTo("acme");
        assertThat(result(orders().withKey("k").submit(tenant))).isEqualTo("acme");
        assertThat(result(orders().withPriority(1).submit(tenant))).isEqualTo("acme");
        assertThat(result(orders().schedule(tenant, 1, TimeUnit.MILLISECONDS))).isEqualTo("acme");
        assertThat(result(CompletableFuture.supplyAsync(TENANT::get, orders()))).isEqualTo("acme");
        assertThat(orders().invokeAny(List.of(tenant))).isEqualTo("acme");
    }

    @Test
    void anOwnerAtItsLimitLeavesTheOtherThreadsFree() throws Exception {
        add(Decorated.class);
        Service service = start("bobbin.pools.orders.core=2", "bobbin.pools.orders.owner.max-threads=50%");
        TENANT.set("acme");
        occupy(orders().withOwner("acme"));

        CompletableFuture<String> held = orders().withOwner("acme").submitCompletable(TENANT::get);

        assertThat(result(service.order(() -> "ran"))).isEqualTo("ran");
        assertThat(held).isNotDone();
        release.countDown();
        assertThat(result(held)).isEqualTo("acme");
    }

    @Test
    void cancellingAnAsyncMethodsFutureInterruptsIt() throws Exception {
        Service service = start("bobbin.pools.orders.core=1");
        CompletableFuture<String> started = new CompletableFuture<>();
        Future<?> running = service.order(() -> started.complete("started") && release.await(1, TimeUnit.HOURS));
        result(started);

        running.cancel(true);

        assertThat(result(service.order(() -> "the worker is free"))).isEqualTo("the worker is free");
    }

    @ParameterizedTest
    @ValueSource(strings = {"policy=discard", "policy=discard-oldest", "queue-timeout=20ms"})
    void aDroppedTasksFutureIsCancelledThroughTheDecorator(String setting) throws Exception {
        add(Decorated.class);
        Service service = start(
                "bobbin.pools.orders.core=1", "bobbin.pools.orders.queue.capacity=1", "bobbin.pools.orders." + setting);
        // The worker is there before the first task, which a short queue time-out could otherwise hold against it.
        orders().prestartAllCoreThreads();
        occupy(orders());
        boolean full = setting.startsWith("policy");

        Future<?> first = service.order(() -> "first");
        FutureTask<String> second = new FutureTask<>(() -> "second");
        if (full) {
            orders().execute(second);
        }

        Future<?> dropped = setting.equals("policy=discard") ? second : first;
        eventually(dropped::isCancelled);
    }

    @Test
    void aDecoratedSupplyAsyncIsNotEvicted() throws Exception {
        add(Decorated.class);
        Service service = start(
                "bobbin.pools.orders.core=1",
                "bobbin.pools.orders.queue.capacity=2",
                "bobbin.pools.orders.policy=discard-oldest");
        occupy(orders());
        CompletableFuture<String> oldest = CompletableFuture.supplyAsync(() -> "ran", orders());
        Future<?> victim = service.order(() -> "victim");

        service.order(() -> "newcomer");
        release.countDown();

        assertThat(result(oldest)).isEqualTo("ran");
        assertThat(victim.isCancelled()).isTrue();
    }
}
