package dev.bobbin.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.Scheduled;

/** The time-outs of an hour would fail a test by its own time limit, if closing waited for them. */
class ClosingTest extends InAnApplication {
    private static final String[] ONE_WORKER_EACH = {
        "bobbin.pools.orders.core=1",
        "bobbin.pools.orders.stop-timeout=1h",
        "spring.task.execution.pool.core-size=1",
        "spring.lifecycle.timeout-per-shutdown-phase=1h"
    };

    static class Database implements DisposableBean {
        volatile boolean open = true;

        @Override
        public void destroy() {
            open = false;
        }
    }

    static class LastWords implements DisposableBean {
        private final Executor executor;
        final CompletableFuture<String> sent = new CompletableFuture<>();

        LastWords(Executor executor) {
            this.executor = executor;
        }

        @Override
        public void destroy() {
            executor.execute(() -> sent.complete("sent"));
        }
    }

    static class Ticks {
        final AtomicInteger count = new AtomicInteger();

        @Scheduled(fixedRate = 1)
        void tick() {
            count.incrementAndGet();
        }
    }

    private CompletableFuture<Void> beginClosing() {
        PoolLifecycle lifecycle = context.getBean(PoolLifecycle.class);
        CompletableFuture<Void> closed = CompletableFuture.runAsync(context::close, task -> new Thread(task).start());
        eventually(() -> !lifecycle.isRunning());
        return closed;
    }

    @Test
    void acceptedTasksAndThoseTheyHandOnRunBeforeTheBeansAreDestroyed() throws Exception {
        add(Database.class);
        Service service = start(ONE_WORKER_EACH);
        Database database = context.getBean(Database.class);
        BobbinPool orders = orders();
        occupy(context.getBean(EXECUTOR, Executor.class));
        Future<CompletableFuture<Boolean>> handedOn = service.call(() -> service.order(() -> database.open));

        CompletableFuture<Void> closed = beginClosing();
        assertThatThrownBy(() -> service.order(() -> "from outside")).isInstanceOf(TaskRejectedException.class);
        release.countDown();

        assertThat(result(result(handedOn))).isTrue();
        result(closed);
        assertThat(database.open).isFalse();
        eventually(orders::isTerminated);
    }

    @Test
    void noTimerIsWaitedFor() throws Exception {
        add(Ticks.class);
        start(ONE_WORKER_EACH);
        List<Future<?>> timers = List.of(
                orders().schedule(() -> {}, 30, TimeUnit.MINUTES),
                orders().scheduleAtFixedRate(() -> LockSupport.parkNanos(1_000_000), 0, 1, TimeUnit.NANOSECONDS),
                context.getBean(TaskScheduler.class)
                        .schedule(() -> {}, Instant.now().plusSeconds(1800)));

        context.close();

        assertThat(timers).allMatch(Future::isCancelled);
    }

    @Test
    void afterTheTimeOutRunningTasksAreInterruptedAndNoFutureHangs() throws Exception {
        add(Decorated.class);
        Service service = start(
                "bobbin.pools.orders.core=1",
                "bobbin.pools.orders.stop-timeout=20ms",
                "spring.task.execution.pool.core-size=1",
                "spring.task.execution.shutdown.await-termination=true",
                "spring.task.execution.shutdown.await-termination-period=20ms",
                "spring.lifecycle.timeout-per-shutdown-phase=1h");
        Executor executor = context.getBean(EXECUTOR, Executor.class);
        List<Future<String>> running = List.of(occupy(executor), occupy(orders()));
        List<Future<?>> waiting = List.of(service.call(() -> 1), service.callPlainly(() -> 2), service.order(() -> 3));
        Future<Integer> outOfReach = CompletableFuture.supplyAsync(() -> 4, executor);

        context.close();

        assertThat(waiting).allMatch(Future::isCancelled);
        assertThat(result(outOfReach)).isEqualTo(4);
        for (Future<String> task : running) {
            assertThat(result(task)).isEqualTo("interrupted");
        }
    }

    @Test
    void anExecutorThatAcceptsTasksAfterCloseServesDestroyMethods() throws Exception {
        add(LastWords.class);
        start("spring.task.execution.pool.shutdown.accept-tasks-after-context-close=true");
        LastWords bean = context.getBean(LastWords.class);

        context.close();

        assertThat(bean.sent).isCompletedWithValue("sent");
    }

    @Test
    void aStreamOfLateTasksDoesNotHoldUpTheClose() throws Exception {
        start(
                "spring.task.execution.pool.shutdown.accept-tasks-after-context-close=true",
                "spring.lifecycle.timeout-per-shutdown-phase=1h");
        Executor executor = context.getBean(EXECUTOR, Executor.class);
        CompletableFuture<Void> closed = new CompletableFuture<>();
        Relay relay = new Relay(executor);
        new Thread(() -> {
                    relay.run();
                    closed.complete(null);
                })
                .start();
        eventually(() -> relay.finished.get() > 0);

        context.close();

        result(closed);
        eventually(() -> relay.finished.get() == relay.accepted);
    }

    /** Keeps a pool from ever being idle: each task ends only once the next has been accepted, or refused. */
    private static class Relay {
        final AtomicInteger finished = new AtomicInteger();
        private final Executor executor;
        int accepted;

        Relay(Executor executor) {
            this.executor = executor;
        }

        void run() {
            CompletableFuture<Void> previous = new CompletableFuture<>();
            try {
                while (true) {
                    CompletableFuture<Void> next = new CompletableFuture<>();
                    executor.execute(() -> {
                        next.join();
                        finished.incrementAndGet();
                    });
                    accepted++;
                    previous.complete(null);
                    previous = next;
                    LockSupport.parkNanos(1_000_000);
                }
            } catch (TaskRejectedException end) {
                previous.complete(null);
            }
        }
    }

    static class Broken {
        static final CompletableFuture<BobbinPool> POOL = new CompletableFuture<>();

        Broken(BobbinPool orders) {
            POOL.complete(orders);
            orders.scheduleAtFixedRate(() -> {}, 0, 1, TimeUnit.SECONDS);
            throw new IllegalStateException("expected");
        }
    }

    @Test
    void aFailedStartLeavesNoPoolRunning() {
        add(Broken.class);

        assertThatThrownBy(() -> start(ONE_WORKER_EACH)).hasRootCauseMessage("expected");

        eventually(Broken.POOL.join()::isTerminated);
    }

    @Test
    void aTaskThatClosesTheContextDoesNotWaitForItself() throws Exception {
        start(ONE_WORKER_EACH);

        result(orders().submit(context::close));

        assertThat(context.isActive()).isFalse();
    }

    @Test
    void aStoppedContextStartsNoTaskUntilItIsStartedOrClosed() throws Exception {
        Service service = start(ONE_WORKER_EACH);

        context.stop();
        Future<Boolean> first = service.order(context::isRunning);
        eventually(() -> admin().activity("orders").orElseThrow().workers().stream()
                .anyMatch(worker -> worker.getState() == Thread.State.WAITING));
        assertThat(first).isNotDone();
        context.start();
        result(first);

        context.stop();
        Future<String> second = service.order(() -> "ran");
        context.close();
        assertThat(second).isDone();
        assertThat(result(second)).isEqualTo("ran");
    }
}
