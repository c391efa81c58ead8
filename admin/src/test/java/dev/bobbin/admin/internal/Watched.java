package dev.bobbin.admin.internal;

import static org.awaitility.Awaitility.await;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;

/** A monitor whose clock and readings are in the test's hands, and a real pool for it to watch. */
final class Watched implements AutoCloseable {
    final List<PoolEvent> events = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    final Monitor monitor = new Monitor((id, event) -> events.add(event), warnings::add, () -> this.now);
    private CountDownLatch gate = new CountDownLatch(1);
    private long now;
    private WiredPool pool;

    static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .until(condition);
    }

    WiredPool start(Map<String, ?> settings) {
        PoolConfig config = PoolConfig.parse(settings, "orders");
        pool = Pools.wire(config, Parts.none());
        become(info());
        return pool;
    }

    void become(PoolInfo info) {
        if (info == null) {
            monitor.removed("pid");
        } else {
            monitor.changed("pid", info, pool);
        }
    }

    PoolInfo info() {
        return new PoolInfo("orders", PoolStatus.ACTIVE, "", "", pool.config().toMap(), List.of());
    }

    /** Returns a task that runs until {@link #release}. */
    Runnable blocker() {
        CountDownLatch until = gate;
        return () -> waitAtTheGate(until);
    }

    void release() {
        gate.countDown();
        gate = new CountDownLatch(1);
    }

    void pass(Duration time) {
        for (long second = 0; second < time.toSeconds(); second++) {
            tick();
        }
    }

    void tick() {
        now += Duration.ofSeconds(1).toNanos();
        monitor.sample();
    }

    PoolReport report() {
        return monitor.watch("pid").report(info(), pool);
    }

    List<PoolEvent> raised(PoolEvent.Kind kind) {
        return events.stream().filter(event -> event.kind() == kind).toList();
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.shutdownNow();
        }
    }

    private static void waitAtTheGate(CountDownLatch gate) {
        try {
            gate.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
