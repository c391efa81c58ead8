package dev.bobbin.micrometer;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PoolMetricsTest {
    private final ManagedPool pool = Pools.create(
            PoolConfig.parse(Map.of("name", "orders", "core", 1, "max", 2, "queue.capacity", 3, "timing", "all")));
    private final ExecutorService jdkPool = new ThreadPoolExecutor(1, 2, 1, HOURS, new LinkedBlockingQueue<>(3));
    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    @AfterEach
    void stopPools() {
        pool.shutdownNow();
        jdkPool.shutdownNow();
    }

    @Test
    void hasEveryMeterOfMicrometersBinderWithItsTagsTypeAndUnit() {
        Tags tags = Tags.of("team", "sales");
        MeterRegistry theirs = new SimpleMeterRegistry();
        ExecutorServiceMetrics.monitor(theirs, jdkPool, "orders", tags);

        new PoolMetrics(pool, tags).bindTo(registry);

        assertThat(shapes(theirs)).hasSizeGreaterThanOrEqualTo(9);
        assertThat(shapes(registry)).containsAll(shapes(theirs));
    }

    @Test
    void readsAsMicrometersBinderDoesUnderTheSameLoad() throws Exception {
        MeterRegistry theirs = new SimpleMeterRegistry();
        new ExecutorServiceMetrics(jdkPool, "orders", Tags.empty()).bindTo(theirs);
        new PoolMetrics(pool).bindTo(registry);

        for (ExecutorService each : List.of(pool, jdkPool)) {
            each.submit(() -> {}).get();
            hold(each);
            each.execute(() -> {});
        }

        assertThat(values(theirs)).containsEntry("executor.queue.remaining", 2.0);
        assertThat(values(registry)).containsAllEntriesOf(values(theirs));
    }

    @Test
    void sharesAPrometheusRegistryWithMicrometersBinder() {
        ExecutorServiceMetrics.monitor(prometheus, jdkPool, "jdk");
        new PoolMetrics(pool).bindTo(prometheus);

        List<String> theirSeries = prometheus
                .scrape()
                .lines()
                .filter(line -> line.contains("{name=\"jdk\"}") && !line.contains("_seconds_max"))
                .map(line -> line.substring(0, line.indexOf('{')) + "{name=\"orders\"}")
                .toList();
        assertThat(theirSeries).contains("executor_seconds_sum{name=\"orders\"}");
        assertThat(prometheus.scrape()).contains(theirSeries);
    }

    @Test
    void theTimersCountTheRunsAndSumTheirTimes() throws Exception {
        new PoolMetrics(pool).bindTo(registry);
        pool.submit(() -> {}).get();
        pool.submit(() -> {}).get();
        await().until(() ->
                pool.stats().completedCount() == 2 && pool.stats().runTime().samples() == 2);

        FunctionTimer run = registry.get("executor").functionTimer();
        FunctionTimer wait = registry.get("executor.idle").functionTimer();
        assertThat(run.count()).isEqualTo(2);
        assertThat(run.totalTime(NANOSECONDS))
                .isCloseTo((double) pool.stats().runTime().total().toNanos(), within(0.5));
        assertThat(wait.totalTime(NANOSECONDS))
                .isCloseTo((double) pool.stats().waitTime().total().toNanos(), within(0.5));
    }

    @Test
    void countsRejectionsByOutcome() throws Exception {
        pool.reconfigure(pool.config().with(Map.of("max", 1, "queue.capacity", 1)));
        new PoolMetrics(pool).bindTo(prometheus);
        hold(pool);
        pool.execute(() -> {});

        assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);

        assertThat(prometheus.scrape())
                .contains("bobbin_rejected_tasks_total{name=\"orders\",outcome=\"refused\"} 1.0")
                .contains("bobbin_rejected_tasks_total{name=\"orders\",outcome=\"dropped\"} 0.0");
    }

    @Test
    void aBacklogAboveANewCapacityLeavesNoPlacesRatherThanFewerThanNone() throws Exception {
        new PoolMetrics(pool).bindTo(registry);
        hold(pool);
        pool.execute(() -> {});
        pool.execute(() -> {});

        pool.reconfigure(pool.config().with(Map.of("max", 1, "queue.capacity", 1)));

        assertThat(values(registry))
                .containsEntry("executor.queued", 2.0)
                .containsEntry("executor.queue.remaining", 0.0)
                .containsEntry("executor.pool.max", 1.0);
    }

    @Test
    void theMetersFollowARenameAndAnOddNameStaysOneLabel() {
        new PoolMetrics(pool).bindTo(prometheus);

        pool.reconfigure(pool.config().with(Map.of("name", "a\"} 7 b")));
        prometheus.scrape();

        assertThat(prometheus.scrape())
                .contains("executor_pool_max_threads{name=\"a\\\"} 7 b\"} 2.0")
                .doesNotContain("orders");
    }

    @Test
    void theMetersLeaveWithATerminatedPool() {
        new PoolMetrics(pool).bindTo(prometheus);

        pool.close();
        prometheus.scrape();

        assertThat(prometheus.getMeters()).isEmpty();
    }

    @Test
    void closingTakesTheMetersOutOfEveryRegistry() {
        PoolMetrics metrics = new PoolMetrics(pool);
        metrics.bindTo(registry);
        metrics.bindTo(prometheus);

        metrics.close();

        assertThat(registry.getMeters()).isEmpty();
        assertThat(prometheus.getMeters()).isEmpty();
    }

    @Test
    void theMetersOutliveABinderThatNobodyHolds() throws Exception {
        new PoolMetrics(pool).bindTo(registry);
        WeakReference<Object> garbage = new WeakReference<>(new Object());
        await().until(() -> {
            System.gc();
            return garbage.get() == null;
        });

        pool.submit(() -> {}).get();

        await().untilAsserted(() -> assertThat(values(registry))
                .containsEntry("executor.completed", 1.0)
                .containsEntry("executor.pool.size", 1.0));
    }

    private static void hold(ExecutorService executor) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        executor.submit(() -> {
            started.countDown();
            return new CountDownLatch(1).await(1, HOURS);
        });
        started.await();
    }

    private static Set<String> shapes(MeterRegistry registry) {
        return registry.getMeters().stream()
                .map(Meter::getId)
                .map(id -> id.getName() + " " + id.getTags() + " " + id.getType() + " " + id.getBaseUnit())
                .collect(toSet());
    }

    private static Map<String, Double> values(MeterRegistry registry) {
        return registry.getMeters().stream()
                .filter(meter -> meter.getId().getName().startsWith("executor."))
                .collect(toMap(
                        meter -> meter.getId().getName(),
                        meter -> meter.measure().iterator().next().getValue()));
    }
}
