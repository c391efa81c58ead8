package dev.bobbin.shell;

import static dev.bobbin.spi.Render.duration;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolActivity.ConsumerCounts;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.Timing;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The page of {@code pool:show}, with what is wrong at the top. */
final class PoolDetails {
    private static final int MOST_ROWS = 20;
    private static final int MOST_EVENTS = 5;

    private PoolDetails() {}

    static Page ofStopped(PoolInfo pool) {
        return title(pool)
                .table(
                        "GIVEN SETTING|VALUE",
                        pool.settings().entrySet(),
                        given -> List.of(given.getKey(), given.getValue()));
    }

    static Page ofRunning(PoolReport report) {
        Page page = title(report.info());
        page.table("ALERT|", report.alerts(), alert -> List.of(Cells.word(alert.kind()), alert.message()));
        page.table(
                "LEASE SHUT DOWN BY|",
                report.activity().consumers().stream()
                        .filter(ConsumerCounts::shutDown)
                        .toList(),
                counts -> List.of(counts.owner(), "tasks sent through that lease are refused"));
        load(page, report);
        work(page, report.activity());
        page.table("ADVICE|", report.advice(), advice -> List.of(Cells.word(advice.topic()), advice.message()));
        page.table(
                "PART|NAME|BUNDLE",
                report.info().parts(),
                part -> List.of(
                        part.kind().key(), part.name(), part.bundle().isEmpty() ? "(stand-in)" : part.bundle()));
        settings(page, report.info().settings());
        List<PoolEvent> history = report.history();
        return page.table(
                "AT|EVENT|",
                history.subList(Math.max(0, history.size() - MOST_EVENTS), history.size()),
                event -> List.of(time(event.time()), Cells.word(event.kind()), event.message()));
    }

    private static Page title(PoolInfo pool) {
        return new Page()
                .line(pool.name() + " is " + pool.status() + (pool.cause().isEmpty() ? "" : ": " + pool.cause()));
    }

    private static void load(Page page, PoolReport report) {
        PoolStats stats = report.stats();
        page.gap()
                .line("threads     " + Cells.threads(report.info(), stats) + ", " + stats.activeCount() + " busy; peak "
                        + stats.largestPoolSize() + ", " + stats.largestActiveCount() + " busy")
                .line("queue       " + Cells.queued(stats) + ", oldest waiting "
                        + duration(report.activity().oldestWait()) + "; peak " + stats.largestQueueSize() + "; "
                        + stats.timerCount() + " timers")
                .line("per second  " + Cells.rate(report.throughput()) + " completed, "
                        + Cells.rate(report.rejectionRate()) + " rejected")
                .line("tasks       " + stats.completedCount() + " completed, " + stats.failedCount() + " failed, "
                        + stats.evictedCount() + " evicted, " + stats.expiredCount() + " expired, "
                        + stats.overrunCount()
                        + " overran")
                .line("rejected    " + stats.rejectedCount() + ": "
                        + Arrays.stream(Outcome.values())
                                .map(outcome -> stats.rejectedCount(outcome) + " " + Cells.word(outcome))
                                .collect(joining(", ")));
        if (!report.activity().sizing().isEmpty()) {
            page.line("sizing      " + report.activity().sizing());
        }
        List<List<?>> times = new ArrayList<>();
        times.add(spread("wait, last minute", stats.recentWaitTime()));
        times.add(spread("run, last minute", stats.recentRunTime()));
        if (stats.recentTimerLateness().samples() > 0) {
            times.add(spread("timers late, last minute", stats.recentTimerLateness()));
        }
        times.add(spread("wait, since start", stats.waitTime()));
        times.add(spread("run, since start", stats.runTime()));
        page.table("TIME|>SAMPLES|>MIN|>MEAN|>P50|>P90|>P99|>P99.9|>MAX", times, row -> row);
    }

    private static List<?> spread(String title, Timing timing) {
        return List.of(
                title,
                timing.samples(),
                duration(timing.min()),
                duration(timing.mean()),
                duration(timing.p50()),
                duration(timing.p90()),
                duration(timing.p99()),
                duration(timing.p999()),
                duration(timing.max()));
    }

    private static void work(Page page, PoolActivity activity) {
        page.table(
                "OWNER|>THREADS|>WAITING",
                activity.owners(),
                load -> List.of(Cells.orNone(load.owner()), load.running(), load.waiting()));
        page.table(
                "CONSUMER|>RUNNING|>PENDING|>SUBMITTED|>REJECTED|>FAILED",
                activity.consumers().stream()
                        .sorted(comparingInt(ConsumerCounts::running).reversed())
                        .toList(),
                MOST_ROWS,
                counts -> List.of(
                        counts.owner(),
                        counts.running(),
                        counts.pending(),
                        counts.submitted(),
                        counts.rejected(),
                        counts.failed()));
        page.table(
                ">ID|THREAD|>AGE|OWNER|TASK",
                activity.running(),
                MOST_ROWS,
                task -> List.of(
                        task.id(),
                        task.thread().getName(),
                        duration(task.age()),
                        Cells.orNone(task.owner()),
                        task.task()));
        page.table(
                "FAILED AT|OWNER|TASK|CAUSE",
                activity.failures(),
                failure ->
                        List.of(time(failure.time()), Cells.orNone(failure.owner()), failure.task(), failure.cause()));
    }

    private static void settings(Page page, Map<String, String> settings) {
        page.gap().line("SETTINGS");
        StringBuilder line = new StringBuilder();
        settings.forEach((key, value) -> {
            String setting = key + "=" + value;
            if (!line.isEmpty() && line.length() + setting.length() > 80) {
                page.line(line.toString().strip());
                line.setLength(0);
            }
            line.append(setting).append(' ');
        });
        page.line(line.toString().strip());
    }

    private static Instant time(Instant instant) {
        return instant.truncatedTo(ChronoUnit.SECONDS);
    }
}
