package dev.bobbin.console;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStats;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The last few minutes of each running pool, so that a page opened after the trouble began still shows its start. */
final class Trends {
    static final Duration INTERVAL = Duration.ofSeconds(1);
    static final int KEPT = 300;

    private final Map<String, Trend> trends = new HashMap<>();

    /** Adds a point to each running pool's trend, and forgets the other pools. */
    void sample(PoolAdmin admin) {
        Map<String, PoolStats> running = new HashMap<>();
        for (PoolInfo pool : admin.pools()) {
            admin.stats(pool.name()).ifPresent(stats -> running.put(pool.name(), stats));
        }
        add(running, System.nanoTime());
    }

    synchronized void add(Map<String, PoolStats> running, long nanoTime) {
        trends.keySet().retainAll(running.keySet());
        running.forEach((pool, stats) -> {
            Trend before = trends.get(pool);
            Deque<Sample> samples = before == null ? new ArrayDeque<>() : before.samples();
            if (before != null) {
                Duration elapsed = Duration.ofNanos(nanoTime - before.nanoTime());
                samples.addLast(Sample.between(before.stats(), stats, elapsed, Instant.now()));
            }
            if (samples.size() > KEPT) {
                samples.removeFirst();
            }
            trends.put(pool, new Trend(samples, stats, nanoTime));
        });
    }

    /** Returns up to this many of a pool's newest points, oldest first. */
    synchronized List<Sample> last(String pool, int count) {
        Trend trend = trends.get(pool);
        return trend == null
                ? List.of()
                : trend.samples().stream()
                        .skip(Math.max(0, trend.samples().size() - count))
                        .toList();
    }

    private record Trend(Deque<Sample> samples, PoolStats stats, long nanoTime) {}
}
