package dev.bobbin.micrometer.internal;

import static java.util.Comparator.naturalOrder;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Meters that leave a registry together. A reading is empty once its pool is gone. Micrometer holds a function's argument
 * weakly and the function strongly, so each function here captures its argument and ignores the weak copy.
 */
final class MeterGroup {
    private final MeterRegistry registry;
    private final Tags tags;
    private final List<Meter> meters;

    MeterGroup(MeterRegistry registry, Tags tags) {
        this(registry, tags, new ArrayList<>());
    }

    private MeterGroup(MeterRegistry registry, Tags tags, List<Meter> meters) {
        this.registry = registry;
        this.tags = tags;
        this.meters = meters;
    }

    /** Returns a way of adding meters to this group that have one more tag. */
    MeterGroup tagged(String key, String value) {
        return new MeterGroup(registry, tags.and(key, value), meters);
    }

    <N extends Number> void gauge(String name, @Nullable String unit, String description, Supplier<Optional<N>> value) {
        meters.add(
                Gauge.builder(name, () -> value.get().map(Number::doubleValue).orElse(Double.NaN))
                        .tags(tags)
                        .baseUnit(unit)
                        .description(description)
                        .register(registry));
    }

    void timeGauge(String name, String description, Supplier<Optional<Duration>> value) {
        Supplier<Number> nanos =
                () -> value.get().map(time -> (double) time.toNanos()).orElse(Double.NaN);
        meters.add(TimeGauge.builder(name, nanos, TimeUnit.NANOSECONDS)
                .tags(tags)
                .description(description)
                .register(registry));
    }

    void counter(String name, @Nullable String unit, String description, Supplier<Optional<Long>> value) {
        LongSupplier count = neverFalling(value);
        meters.add(FunctionCounter.builder(name, count, weak -> (double) count.getAsLong())
                .tags(tags)
                .baseUnit(unit)
                .description(description)
                .register(registry));
    }

    void timer(String name, String description, Supplier<Optional<Long>> runs, Supplier<Optional<Duration>> time) {
        LongSupplier count = neverFalling(runs);
        // In nanoseconds, ten thousand busy threads would overflow a long in eleven days.
        AtomicReference<Duration> total = new AtomicReference<>(Duration.ZERO);
        DoubleSupplier seconds = () -> {
            Duration sum =
                    total.accumulateAndGet(time.get().orElse(Duration.ZERO), BinaryOperator.maxBy(naturalOrder()));
            return sum.toSeconds() + sum.toNanosPart() / 1e9;
        };
        meters.add(FunctionTimer.builder(
                        name, count, weak -> count.getAsLong(), weak -> seconds.getAsDouble(), TimeUnit.SECONDS)
                .tags(tags)
                .description(description)
                .register(registry));
    }

    void remove() {
        meters.forEach(registry::remove);
        meters.clear();
    }

    /** Monitoring systems would take a counter that falls, as its pool goes, for a restart. */
    private static LongSupplier neverFalling(Supplier<Optional<Long>> value) {
        AtomicLong highest = new AtomicLong();
        return () -> highest.accumulateAndGet(value.get().orElse(0L), Math::max);
    }
}
