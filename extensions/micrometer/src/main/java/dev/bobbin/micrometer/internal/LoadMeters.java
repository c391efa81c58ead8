package dev.bobbin.micrometer.internal;

import static io.micrometer.core.instrument.binder.BaseUnits.TASKS;
import static io.micrometer.core.instrument.binder.BaseUnits.THREADS;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.Timing;
import dev.bobbin.spi.Render;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The meters that every running pool has. */
record LoadMeters(PoolSource source, String name) {
    void addTo(MeterGroup meters) {
        addExecutorMeters(meters);
        addCounters(meters);
        addSpreads(meters);
        if (source.showsActivity()) {
            meters.gauge("bobbin.stuck", TASKS, "Tasks that have run for longer than stuckAfter", this::stuckTasks);
            meters.timeGauge(
                    "bobbin.wait.oldest",
                    "How long the oldest task in the queue has waited",
                    () -> source.activity(name).map(PoolActivity::oldestWait));
        }
    }

    private void addExecutorMeters(MeterGroup meters) {
        timer(meters, "executor", "Time that tasks ran", PoolStats::runTime);
        timer(meters, "executor.idle", "Time that tasks waited", PoolStats::waitTime);
        counter(meters, "executor.completed", "Runs that workers have finished", PoolStats::completedCount);
        meters.gauge("executor.active", THREADS, "Workers that are running a task", () -> read(PoolStats::activeCount));
        meters.gauge("executor.queued", TASKS, "Tasks that wait for a worker", () -> read(PoolStats::queueSize));
        meters.gauge("executor.queue.remaining", TASKS, "Free places in the queue", () -> read(LoadMeters::freePlaces));
        meters.gauge("executor.delayed", TASKS, "Timers that are not yet due", () -> read(PoolStats::timerCount));
        meters.gauge("executor.pool.size", THREADS, "Workers that exist", () -> read(PoolStats::poolSize));
        meters.gauge("executor.pool.core", THREADS, "Workers that are kept", () -> setting(PoolConfig::core));
        meters.gauge("executor.pool.max", THREADS, "The most workers there may be", () -> setting(PoolConfig::max));
    }

    private void addCounters(MeterGroup meters) {
        for (Outcome outcome : Outcome.values()) {
            MeterGroup tagged = meters.tagged("outcome", outcome.name().toLowerCase(Locale.ROOT));
            counter(tagged, "bobbin.rejected", "Tasks that reached the policy", now -> now.rejectedCount(outcome));
        }
        counter(meters, "bobbin.failed", "Runs that threw", PoolStats::failedCount);
        counter(meters, "bobbin.evicted", "Waiting tasks dropped for a newcomer", PoolStats::evictedCount);
        counter(meters, "bobbin.expired", "Waiting tasks dropped by queueTimeout", PoolStats::expiredCount);
        counter(meters, "bobbin.overrun", "Running tasks interrupted by runTimeout", PoolStats::overrunCount);
    }

    private void counter(MeterGroup meters, String meter, String description, Function<PoolStats, Long> count) {
        meters.counter(meter, TASKS, description, () -> read(count));
    }

    private void timer(MeterGroup meters, String meter, String description, Function<PoolStats, Timing> timing) {
        meters.timer(
                meter, description, () -> read(PoolStats::completedCount), () -> read(timing.andThen(Timing::total)));
    }

    private void addSpreads(MeterGroup meters) {
        SharedReading<PoolStats> stats = new SharedReading<>(() -> source.stats(name));
        addRecent(meters, "bobbin.wait.recent", "waited", stats, PoolStats::recentWaitTime);
        addRecent(meters, "bobbin.run.recent", "ran", stats, PoolStats::recentRunTime);
        addHistogram(meters, "bobbin.wait.histogram", "waited", stats, PoolStats::waitTime);
        addHistogram(meters, "bobbin.run.histogram", "ran", stats, PoolStats::runTime);
    }

    private static void addRecent(
            MeterGroup meters,
            String meter,
            String verb,
            SharedReading<PoolStats> stats,
            Function<PoolStats, Timing> timing) {
        String description = "How long tasks " + verb + " in the last minute";
        meters.tagged("stat", "p50").timeGauge(meter, description, stats.reader(timing.andThen(Timing::p50)));
        meters.tagged("stat", "p99").timeGauge(meter, description, stats.reader(timing.andThen(Timing::p99)));
        meters.tagged("stat", "max").timeGauge(meter, description, stats.reader(timing.andThen(Timing::max)));
    }

    /** Micrometer's own histograms must be given each value, so each bucket is a counter. */
    private static void addHistogram(
            MeterGroup meters,
            String meter,
            String verb,
            SharedReading<PoolStats> stats,
            Function<PoolStats, Timing> timing) {
        String description = "Tasks that " + verb + " for at most le seconds";
        for (int i = 0; i < Timing.BOUNDS.size(); i++) {
            int bucket = i;
            meters.tagged("le", Render.json(Timing.BOUNDS.get(bucket)))
                    .counter(
                            meter,
                            null,
                            description,
                            stats.reader(now -> timing.apply(now).buckets().get(bucket)));
        }
        meters.tagged("le", "+Inf").counter(meter, null, description, stats.reader(timing.andThen(Timing::count)));
    }

    private Optional<Long> stuckTasks() {
        return setting(PoolConfig::stuckAfter)
                .flatMap(limit -> source.activity(name)
                        .map(now -> now.running().stream()
                                .filter(task -> task.age().compareTo(limit) >= 0)
                                .count()));
    }

    /** After a swap to a smaller queue, the backlog can be larger than the capacity. */
    private static int freePlaces(PoolStats stats) {
        return Math.max(0, stats.queueCapacity() - stats.queueSize());
    }

    private <T> Optional<T> read(Function<PoolStats, T> value) {
        return source.stats(name).map(value);
    }

    private <T> Optional<T> setting(Function<PoolConfig, T> value) {
        return source.config(name).map(value);
    }
}
