package dev.bobbin.micrometer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bobbin.admin.LocalAdmin;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The meters by which instances are compared, as Prometheus gets them. */
class FleetMetersTest {
    private final PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final LocalAdmin admin = LocalAdmin.of();
    private final PoolAdminMetrics metrics = new PoolAdminMetrics(admin);
    private final List<ManagedPool> pools = new ArrayList<>();

    @BeforeEach
    void bind() {
        metrics.bindTo(prometheus);
    }

    @AfterEach
    void closingLeavesNoMeter() {
        metrics.close();
        assertThat(prometheus.getMeters()).isEmpty();
        pools.forEach(ManagedPool::shutdownNow);
    }

    @Test
    void anyChangeOfSettingsShowsAndUndoingItRestoresTheHash() {
        start(Map.of());
        List<String> before = series("bobbin_pool_info");
        assertThat(before)
                .singleElement()
                .asString()
                .matches("bobbin_pool_info\\{name=\"orders\",policy=\"abort\",queue=\"linked\","
                        + "settings=\"[0-9a-f]{8}\",status=\"ACTIVE\"} 1(.0)?");

        admin.update("orders", Map.of("runTimeout", "5s"));
        soon(() -> assertThat(series("bobbin_pool_info")).hasSize(1).isNotEqualTo(before));
        admin.update("orders", Map.of("runTimeout", ""));

        soon(() -> assertThat(series("bobbin_pool_info")).isEqualTo(before));
    }

    @Test
    void aRefusedEditShowsUntilItIsMended() {
        start(Map.of());

        admin.setRefusedEdit("orders", "core=x is not a number");
        soon(() -> assertThat(value("bobbin_edit_refused")).isEqualTo(1));
        admin.setRefusedEdit("orders", "");

        soon(() -> assertThat(value("bobbin_edit_refused")).isZero());
    }

    @Test
    void stuckTasksAndTheOldestWaitShowWhileTheyLast() {
        ManagedPool pool = start(Map.of("stuckAfter", "1ms", "timing", "all"));
        CountDownLatch gate = new CountDownLatch(1);
        pool.submit(() -> pass(gate));
        pool.execute(() -> {});

        soon(() -> assertThat(value("bobbin_stuck_tasks")).isEqualTo(1));
        soon(() -> assertThat(value("bobbin_wait_oldest_seconds")).isBetween(0.05, 600.0));
        gate.countDown();

        soon(() -> assertThat(value("bobbin_stuck_tasks") + value("bobbin_wait_oldest_seconds"))
                .isZero());
    }

    @Test
    void onlyTheFiveLargestOwnersHaveSeriesHoweverManyComeAndGo() {
        ManagedPool pool = start(Map.of("core", 40));
        for (String hog : List.of("first", "second \"hog\"")) {
            CountDownLatch gate = new CountDownLatch(1);
            for (int i = 0; i < 30; i++) {
                pool.withOwner(i < 3 ? hog : hog.length() + "-" + i).submit(() -> pass(gate));
            }
            String label = "owner=\"" + hog.replace("\"", "\\\"") + "\"";

            soon(() -> assertThat(value("bobbin_owner_running_threads", label)).isEqualTo(3));
            soon(() -> assertThat(series("bobbin_owner_waiting_tasks")).hasSize(5));
            gate.countDown();
            soon(() -> assertThat(value("bobbin_owner_running_threads", label)).isZero());
        }
    }

    @Test
    void timesShowAsTheLastMinutesSpreadAndAsBucketsThatAddUp() throws Exception {
        ManagedPool pool = start(Map.of("timing", "all"));
        for (int i = 0; i < 9; i++) {
            pool.execute(() -> {});
        }
        pool.submit(() -> new CountDownLatch(1).await(200, TimeUnit.MILLISECONDS))
                .get();

        soon(() -> assertThat(value("bobbin_run_histogram_total", "+Inf")).isEqualTo(10));
        soon(() -> assertThat(value("bobbin_wait_histogram_total", "+Inf")).isEqualTo(10));
        assertThat(value("bobbin_run_histogram_total", "le=\"0.1\"")).isBetween(1.0, 9.0);
        assertThat(value("bobbin_run_recent_seconds", "max")).isBetween(0.19, 600.0);
        assertThat(value("bobbin_run_recent_seconds", "p50")).isLessThan(value("bobbin_run_recent_seconds", "p99"));
        assertThat(series("bobbin_wait_recent_seconds")).hasSize(3);
    }

    @Test
    void aPoolThatIsMadeAnewCountsFromZero() throws Exception {
        ManagedPool first = start(Map.of());
        first.submit(() -> {}).get();
        soon(() -> assertThat(value("executor_completed_tasks_total")).isEqualTo(1));

        first.close();
        start(Map.of());

        soon(() -> assertThat(value("executor_completed_tasks_total")).isZero());
    }

    private ManagedPool start(Map<String, ?> settings) {
        ManagedPool pool =
                Pools.create(PoolConfig.builder("orders").core(1).build().with(settings));
        pools.add(pool);
        admin.add(pool);
        soon(() -> assertThat(series("bobbin_wait_oldest_seconds")).hasSize(1));
        return pool;
    }

    private List<String> series(String name) {
        return prometheus
                .scrape()
                .lines()
                .filter(line -> line.startsWith(name + "{"))
                .toList();
    }

    /** Returns the value of the one series with this name whose line has these parts. */
    private double value(String name, String... parts) {
        List<String> lines = series(name).stream()
                .filter(line -> List.of(parts).stream().allMatch(line::contains))
                .toList();
        assertThat(lines).hasSize(1);
        return Double.parseDouble(lines.get(0).substring(lines.get(0).lastIndexOf(' ')));
    }

    private static boolean pass(CountDownLatch gate) throws InterruptedException {
        gate.await();
        return true;
    }

    private static void soon(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .untilAsserted(assertion);
    }
}
