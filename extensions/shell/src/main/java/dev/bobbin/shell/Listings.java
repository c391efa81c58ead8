package dev.bobbin.shell;

import static dev.bobbin.shell.Cells.NONE;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolAdmin.WaitingConsumer;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.PoolReport.StuckTask;
import dev.bobbin.api.PoolStats;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The views that cover many pools. Their records are public because JSON is made from them by reflection. */
public final class Listings {
    private Listings() {}

    /** A pool, and its counters if it runs. */
    public record Row(PoolInfo info, @Nullable PoolStats stats) {}

    /** What {@code pool:list} shows. */
    public record Overview(List<Row> pools, List<WaitingConsumer> waitingConsumers) {}

    /** What {@code pool:stuck} shows of one pool; {@code starved} is the diagnosis, or null. */
    public record Blockage(String pool, @Nullable String starved, List<StuckTask> stuck) {
        static Optional<Blockage> of(PoolReport report) {
            Optional<String> starved = report.alerts().stream()
                    .filter(alert -> alert.kind() == PoolEvent.Kind.STARVED)
                    .map(PoolEvent::message)
                    .findAny();
            return starved.isEmpty() && report.stuck().isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Blockage(report.info().name(), starved.orElse(null), report.stuck()));
        }
    }

    static Page overview(Overview overview) {
        boolean anyCause = overview.pools().stream()
                .anyMatch(row -> !Cells.cause(row.info()).isEmpty());
        return new Page()
                .table(
                        "NAME|STATUS|>THREADS|>BUSY|>QUEUED|QUEUE|POLICY|>COMPLETED|>REJECTED|"
                                + (anyCause ? "CAUSE" : ""),
                        overview.pools(),
                        Listings::cells)
                .orElse("There are no pools. Make one with pool:create NAME.")
                .table(
                        "WAITING BUNDLE|WANTS POOL",
                        overview.waitingConsumers(),
                        waiting -> List.of(waiting.bundle(), waiting.pool()));
    }

    private static List<?> cells(Row row) {
        PoolInfo pool = row.info();
        PoolStats stats = row.stats();
        if (stats == null) {
            return List.of(pool.name(), pool.status(), NONE, NONE, NONE, NONE, NONE, NONE, NONE, Cells.cause(pool));
        }
        return List.of(
                pool.name(),
                pool.status(),
                Cells.threads(pool, stats),
                stats.activeCount(),
                Cells.queued(stats),
                pool.settings().getOrDefault("queue", NONE),
                pool.settings().getOrDefault("policy", NONE),
                stats.completedCount(),
                stats.rejectedCount(),
                Cells.cause(pool));
    }

    static Page settings(Map<String, String> settings) {
        Page page = new Page();
        settings.forEach((key, value) -> page.line(key + "=" + value));
        return page;
    }

    static Page parts(List<PartInfo> parts) {
        return new Page()
                .table(
                        "KIND|NAME|BUNDLE|>RANK|SETTINGS",
                        parts,
                        part -> List.of(part.kind().key(), part.name(), part.bundle(), part.ranking(), keys(part)))
                .orElse("No parts are installed.");
    }

    private static String keys(PartInfo part) {
        String prefix = part.kind() == PartKind.CONTEXT
                ? "context." + part.name() + "."
                : part.kind().key() + ".";
        return String.join(" ", part.keys().stream().map(key -> prefix + key).toList());
    }

    static Page advice(Map<String, List<PoolReport.Advice>> byPool) {
        Page page = new Page();
        byPool.forEach((pool, advice) -> advice.forEach(item -> page.line(pool + ": " + item.message())));
        return page.orElse("No advice: nothing is amiss, and too little work has been measured to suggest a size.");
    }
}
