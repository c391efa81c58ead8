package dev.bobbin.benchmarks.workloads;

import dev.bobbin.api.ThreadPool;
import dev.bobbin.benchmarks.harness.Await;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Usage;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Container;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.osgi.framework.AllServiceListener;
import org.osgi.framework.ServiceEvent;
import org.osgi.service.cm.Configuration;

/** Has the runtime in Felix publish many pools, weighs them unused, and deletes them. */
public final class ManyPools implements Workload {
    private static final int WARM_UP_POOLS = 300;

    private final Container container = new Container(Container.Bundles.DEFAULT);
    private final AtomicInteger published = new AtomicInteger();
    private final Map<Metric, Double> figures = new EnumMap<>(Metric.class);
    private final int pools;

    /** Starts the framework. */
    public ManyPools(int pools) throws Exception {
        this.pools = pools;
        // A plain listener hears nothing, as the class path has its own copy of the API.
        AllServiceListener counter = this::count;
        container.context().addServiceListener(counter, "(" + ThreadPool.NAME_PROPERTY + "=*)");
    }

    @Override
    public long run() throws IOException {
        delete(publish(WARM_UP_POOLS));
        long bytesBefore = Usage.liveBytes();
        int threadsBefore = threads();

        long start = System.nanoTime();
        List<Configuration> configurations = publish(pools);
        figures.put(Metric.POOL_TIME, (System.nanoTime() - start) / 1e3 / pools);
        figures.put(Metric.POOL_BYTES, (double) (Usage.liveBytes() - bytesBefore) / pools);
        figures.put(Metric.ADDED_THREADS, (double) Math.max(0, threads() - threadsBefore));

        start = System.nanoTime();
        delete(configurations);
        figures.put(Metric.POOL_REMOVAL, (System.nanoTime() - start) / 1e3 / pools);
        return pools;
    }

    @Override
    public void report(Map<Metric, Double> readings) {
        readings.putAll(figures);
    }

    @Override
    public void close() throws Exception {
        container.close();
    }

    private List<Configuration> publish(int count) throws IOException {
        List<Configuration> configurations = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            configurations.add(container.configure(Map.of("name", "pool-" + i, "core", "4")));
        }
        awaitPublished(count);
        return configurations;
    }

    private void delete(List<Configuration> configurations) throws IOException {
        for (Configuration configuration : configurations) {
            configuration.delete();
        }
        awaitPublished(0);
    }

    private void awaitPublished(int count) {
        Await.until(() -> published.get() == count, () -> published + " pools are published, not " + count);
    }

    private void count(ServiceEvent event) {
        if (event.getType() == ServiceEvent.REGISTERED) {
            published.incrementAndGet();
        } else if (event.getType() == ServiceEvent.UNREGISTERING) {
            published.decrementAndGet();
        }
    }

    private static int threads() {
        return ManagementFactory.getThreadMXBean().getThreadCount();
    }
}
