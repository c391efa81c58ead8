package dev.bobbin.console;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the page asks for, ready to be written as JSON. */
final class Views {
    private static final int GLANCE_SAMPLES = 60;

    private final PoolAdmin admin;
    private final Trends trends;

    Views(PoolAdmin admin, Trends trends) {
        this.admin = admin;
        this.trends = trends;
    }

    Map<String, Object> overview() {
        List<Map<String, Object>> pools =
                admin.pools().stream().map(this::glance).toList();
        return Map.of("pools", pools, "waitingConsumers", admin.waitingConsumers());
    }

    Optional<Map<String, Object>> detail(String name) {
        return admin.pool(name).map(pool -> {
            Map<String, Object> detail = new HashMap<>(
                    Map.of("info", pool, "available", admin.parts(), "samples", trends.last(name, Trends.KEPT)));
            report(pool).ifPresent(report -> detail.put("report", report));
            return detail;
        });
    }

    private Map<String, Object> glance(PoolInfo pool) {
        return report(pool)
                .<Map<String, Object>>map(report -> Map.of(
                        "info", pool,
                        "stats", report.stats(),
                        "alerts",
                                report.alerts().stream()
                                        .map(alert -> alert.kind())
                                        .toList(),
                        "samples", trends.last(pool.name(), GLANCE_SAMPLES)))
                .orElse(Map.of("info", pool));
    }

    /** A configuration that lost a fight over a name must not show the winner's figures. */
    private Optional<PoolReport> report(PoolInfo pool) {
        return pool.status().isRunning() ? admin.report(pool.name()) : Optional.empty();
    }
}
