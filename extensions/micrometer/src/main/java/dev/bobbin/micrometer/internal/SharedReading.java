package dev.bobbin.micrometer.internal;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Lets the meters of one scrape share a reading, so that a histogram's buckets agree and the pool is read once for them
 * all. Nothing says where a scrape begins, so a new reading is taken when a meter asks again, or the last is old.
 */
final class SharedReading<T> {
    private static final long FRESH_NANOS = 100_000_000;

    private final Supplier<Optional<T>> source;

    @GuardedBy("this")
    private Optional<T> reading = Optional.empty();

    @GuardedBy("this")
    private long number;

    @GuardedBy("this")
    private long takenAt;

    SharedReading(Supplier<Optional<T>> source) {
        this.source = source;
    }

    /** Returns the function of one meter. */
    <V> Supplier<Optional<V>> reader(Function<T, V> value) {
        AtomicLong lastSeen = new AtomicLong();
        return () -> read(lastSeen).map(value);
    }

    private synchronized Optional<T> read(AtomicLong lastSeen) {
        if (lastSeen.get() == number || System.nanoTime() - takenAt > FRESH_NANOS) {
            reading = source.get();
            takenAt = System.nanoTime();
            number++;
        }
        lastSeen.set(number);
        return reading;
    }
}
