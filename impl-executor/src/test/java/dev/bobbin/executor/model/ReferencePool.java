package dev.bobbin.executor.model;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolConfig;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The contract as a single-threaded program, for a pool whose tasks end only when told and whose workers never expire.
 * Where the contract leaves the order open, it names every task that may start next.
 */
final class ReferencePool {
    /** An accepted task. */
    static final class Entry {
        final Runnable task;
        final int priority;
        final Object key;
        /** It was in a backlog larger than the capacity, where it is safe from eviction. */
        boolean spilled;
        /** Its place among the other keys' tasks is not specified. */
        boolean unranked;

        Entry(Runnable task, int priority, Object key) {
            this.task = task;
            this.priority = priority;
            this.key = key;
        }

        @Override
        public String toString() {
            return task + " (priority " + priority + ", key " + key + ")";
        }
    }

    final List<Entry> running = new ArrayList<>();
    final List<Entry> waiting = new ArrayList<>();
    final List<Entry> evicted = new ArrayList<>();
    final Map<Outcome, Long> rejections = new EnumMap<>(Outcome.class);
    PoolConfig config;
    int workers;
    long completed;
    boolean shutdown;

    ReferencePool(PoolConfig config) {
        reconfigure(config);
    }

    /**
     * Returns what the policy made of the task, or nothing if it was accepted without the policy.
     *
     * @param poolTookIt what the real pool did, which decides where the contract allows either
     */
    Optional<Outcome> submit(Entry entry, boolean poolTookIt) {
        if (shutdown) {
            return Optional.of(Outcome.REFUSED);
        }
        boolean keyBusy = Stream.concat(running.stream(), waiting.stream()).anyMatch(other -> sameKey(other, entry));
        boolean full = waiting.size() >= config.queueCapacity();
        boolean grows = workers < config.max() && (config.eager() || full || workers == 0);
        if (!keyBusy && (workers < config.core() || running.size() < workers || grows)) {
            if (workers < config.core() || running.size() == workers) {
                workers++;
            }
            running.add(entry);
        } else if (full && !(poolTookIt && mayWaitBeyondCapacity(entry))) {
            Outcome outcome = reject(entry);
            rejections.merge(outcome, 1L, Long::sum);
            return Optional.of(outcome);
        } else {
            entry.unranked = keyBusy;
            enqueue(entry);
        }
        return Optional.empty();
    }

    /** While threads idle, they are the room of a pool that stores nothing, and another key's excess does not count. */
    private boolean mayWaitBeyondCapacity(Entry entry) {
        int idle = workers - running.size();
        int capacity = config.queueCapacity();
        long largestOtherKey = waiting.stream()
                .filter(other -> !sameKey(other, entry))
                .mapToLong(other ->
                        waiting.stream().filter(one -> sameKey(one, other)).count())
                .max()
                .orElse(0);
        long counted = waiting.size() - Math.max(0, largestOtherKey - capacity / 2);
        return idle > 0 && counted < (capacity == 0 ? idle : capacity);
    }

    private Outcome reject(Entry entry) {
        return switch (config.policy()) {
            case "caller-runs" -> Outcome.RAN;
            case "discard" -> Outcome.DROPPED;
            case "discard-oldest" -> evictFor(entry);
            default -> Outcome.REFUSED;
        };
    }

    private Outcome evictFor(Entry newcomer) {
        Entry victim = Stream.concat(waiting.stream(), Stream.of(newcomer))
                .reduce((older, newer) -> byPriority() && newer.priority < older.priority ? newer : older)
                .orElseThrow();
        if (victim.equals(newcomer)) {
            return Outcome.DROPPED;
        }
        waiting.remove(victim);
        evicted.add(victim);
        enqueue(newcomer);
        return Outcome.QUEUED;
    }

    private void enqueue(Entry entry) {
        waiting.add(entry);
        rank();
    }

    private void rank() {
        if (byPriority()) {
            waiting.sort(Comparator.comparingInt(entry -> -entry.priority));
            waiting.forEach(entry -> entry.unranked |= entry.spilled);
        }
    }

    private boolean byPriority() {
        return config.queue().equals("priority");
    }

    void finish(Entry entry) {
        running.remove(entry);
        completed++;
        retireSurplus();
    }

    void reconfigure(PoolConfig next) {
        config = next;
        if (waiting.size() > next.queueCapacity()) {
            waiting.forEach(entry -> entry.spilled = true);
        }
        rank();
        int wanted = Math.min(next.eager() ? next.max() : next.core(), workers + waiting.size());
        workers = Math.max(workers, next.prestart() ? next.core() : wanted);
        retireSurplus();
    }

    private void retireSurplus() {
        workers = Math.max(running.size(), Math.min(workers, config.max()));
    }

    /** Returns the tasks of which one must start now, which is none once the pool has settled. */
    List<Entry> mayStart(List<Entry> byArrival) {
        List<Entry> candidates = new ArrayList<>();
        if (running.size() < workers) {
            List<Entry> ready = waiting.stream()
                    .filter(entry -> isFirstOfItsKey(entry, byArrival))
                    .toList();
            ready.stream().filter(entry -> entry.unranked).forEach(candidates::add);
            ready.stream().filter(entry -> !entry.unranked).findFirst().ifPresent(candidates::add);
        }
        return candidates;
    }

    private boolean isFirstOfItsKey(Entry entry, List<Entry> byArrival) {
        return byArrival.subList(0, byArrival.indexOf(entry)).stream()
                .noneMatch(
                        earlier -> sameKey(earlier, entry) && (running.contains(earlier) || waiting.contains(earlier)));
    }

    void start(Entry entry) {
        waiting.remove(entry);
        running.add(entry);
    }

    private static boolean sameKey(Entry one, Entry other) {
        return one.key != null && one.key.equals(other.key);
    }
}
