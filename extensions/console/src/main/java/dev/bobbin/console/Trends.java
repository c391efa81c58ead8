package dev.bobbin.console;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.StoredPool;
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

    /** By PID, so that a trend carries on through a rename. */
    private final Map<String, Trend> trends = new HashMap<>();

    /** Adds a point to each running pool's trend, and forgets the other pools. A failure must not end the sampling. */
    void sample(PoolAdmin admin) {
        survive(() -> {
            Map<String, PoolStats> running = new HashMap<>();
            for (StoredPool pool : admin.stored()) {
                if (pool.info().status().isRunning()) {
                    survive(() -> admin.stats(pool.info().name()).ifPresent(stats -> running.put(pool.pid(), stats)));
                }
            }
            add(running, System.nanoTime());
        });
    }

    private static void survive(Runnable reading) {
        try {
            reading.run();
        } catch (Throwable failure) {
            // The heap is full, or a pool's queue throws, which its page and the admin bundle's log both say.
        }
    }

    synchronized void add(Map<String, PoolStats> running, long nanoTime) {
        trends.keySet().retainAll(running.keySet());
        running.forEach((pid, stats) -> {
            Trend before = trends.get(pid);
            Deque<Sample> samples = before == null ? new ArrayDeque<>() : before.samples();
            if (before != null) {
                Duration elapsed = Duration.ofNanos(nanoTime - before.nanoTime());
                samples.addLast(Sample.between(before.stats(), stats, elapsed, Instant.now()));
            }
            if (samples.size() > KEPT) {
                samples.removeFirst();
            }
            trends.put(pid, new Trend(samples, stats, nanoTime));
        });
    }

    /** Returns up to this many of a pool's newest points, oldest first. */
    synchronized List<Sample> last(String pid, int count) {
        Trend trend = trends.get(pid);
        return trend == null
                ? List.of()
                : trend.samples().stream()
                        .skip(Math.max(0, trend.samples().size() - count))
                        .toList();
    }

    private record Trend(Deque<Sample> samples, PoolStats stats, long nanoTime) {}
}
