package dev.bobbin.micrometer.internal;

import static io.micrometer.core.instrument.binder.BaseUnits.TASKS;
import static io.micrometer.core.instrument.binder.BaseUnits.THREADS;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.Timing;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** One pool's meters in one registry. Each meter keeps its source alive until it is removed. */
public final class PoolMeters {
    private final MeterRegistry registry;
    private final Tags tags;
    private final Supplier<Optional<PoolStats>> stats;
    private final List<Meter> meters = new ArrayList<>();

    private PoolMeters(MeterRegistry registry, Tags tags, Supplier<Optional<PoolStats>> stats) {
        this.registry = registry;
        this.tags = tags;
        this.stats = stats;
    }

    /** Adds the meters. The two sources are empty once the pool is gone. */
    public static PoolMeters register(
            MeterRegistry registry,
            String pool,
            Tags tags,
            Supplier<Optional<PoolStats>> stats,
            Supplier<Optional<PoolConfig>> config) {
        PoolMeters meters = new PoolMeters(registry, tags.and("name", pool), stats);
        meters.addExecutorMeters(config);
        meters.addOwnMeters();
        return meters;
    }

    /** Takes the meters out of the registry. */
    public void remove() {
        meters.forEach(registry::remove);
    }

    private void addExecutorMeters(Supplier<Optional<PoolConfig>> config) {
        timer("executor", "Time that tasks ran", PoolStats::runTime);
        timer("executor.idle", "Time that tasks waited", PoolStats::waitTime);
        counter("executor.completed", "Runs that workers have finished", tags, PoolStats::completedCount);
        gauge("executor.active", THREADS, "Workers that are running a task", stats, PoolStats::activeCount);
        gauge("executor.queued", TASKS, "Tasks that wait for a worker", stats, PoolStats::queueSize);
        gauge("executor.queue.remaining", TASKS, "Free places in the queue", stats, PoolMeters::freePlaces);
        gauge("executor.delayed", TASKS, "Timers that are not yet due", stats, PoolStats::timerCount);
        gauge("executor.pool.size", THREADS, "Workers that exist", stats, PoolStats::poolSize);
        gauge("executor.pool.core", THREADS, "Workers that are kept", config, PoolConfig::core);
        gauge("executor.pool.max", THREADS, "The most workers there may be", config, PoolConfig::max);
    }

    private void addOwnMeters() {
        for (Outcome outcome : Outcome.values()) {
            Tags tagged = tags.and("outcome", outcome.name().toLowerCase(Locale.ROOT));
            counter("bobbin.rejected", "Tasks that reached the policy", tagged, now -> now.rejectedCount(outcome));
        }
        counter("bobbin.failed", "Runs that threw", tags, PoolStats::failedCount);
        counter("bobbin.evicted", "Waiting tasks dropped for a newcomer", tags, PoolStats::evictedCount);
        counter("bobbin.expired", "Waiting tasks dropped by queueTimeout", tags, PoolStats::expiredCount);
        counter("bobbin.overrun", "Running tasks interrupted by runTimeout", tags, PoolStats::overrunCount);
    }

    /** After a swap to a smaller queue, the backlog can be larger than the capacity. */
    private static int freePlaces(PoolStats stats) {
        return Math.max(0, stats.queueCapacity() - stats.queueSize());
    }

    private <T> void gauge(
            String name, String unit, String description, Supplier<Optional<T>> source, ToDoubleFunction<T> value) {
        meters.add(
                Gauge.builder(name, () -> source.get().map(value::applyAsDouble).orElse(Double.NaN))
                        .tags(tags)
                        .baseUnit(unit)
                        .description(description)
                        .register(registry));
    }

    private void counter(String name, String description, Tags tagged, ToLongFunction<PoolStats> value) {
        Highest count = new Highest();
        meters.add(FunctionCounter.builder(name, this, self -> count.update(stats.get(), value))
                .tags(tagged)
                .baseUnit(TASKS)
                .description(description)
                .register(registry));
    }

    private void timer(String name, String description, Function<PoolStats, Timing> timing) {
        Highest count = new Highest();
        TotalTime total = new TotalTime();
        ToDoubleFunction<PoolMeters> nanos = self -> {
            stats.get().ifPresent(now -> total.update(now.completedCount(), timing.apply(now)));
            return total.nanos();
        };
        ToLongFunction<PoolMeters> runs = self -> count.update(stats.get(), PoolStats::completedCount);
        meters.add(FunctionTimer.builder(name, this, runs, nanos, TimeUnit.NANOSECONDS)
                .tags(tags)
                .description(description)
                .register(registry));
    }

    /** Keeps a counter from falling, which monitoring systems would take for a restart, when its pool has just gone. */
    private static final class Highest {
        private long highest;

        synchronized long update(Optional<PoolStats> stats, ToLongFunction<PoolStats> value) {
            stats.ifPresent(now -> highest = Math.max(highest, value.applyAsLong(now)));
            return highest;
        }
    }
}
