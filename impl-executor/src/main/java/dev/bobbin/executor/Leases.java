package dev.bobbin.executor;

import dev.bobbin.api.PoolActivity.ConsumerCounts;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.RunState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A pool's leases, and the counts of those that have ended, until their owner goes away. */
final class Leases {
    private final Set<LeasedPool> open = new HashSet<>();
    private final Map<String, ConsumerCounts> ended = new HashMap<>();

    synchronized void add(LeasedPool lease) {
        open.add(lease);
    }

    synchronized void remove(LeasedPool lease) {
        open.remove(lease);
        if (lease.tasks.total() > 0) {
            ended.merge(lease.owner, countsOf(lease), Leases::sum);
        }
    }

    synchronized void forget(String owner) {
        ended.remove(owner);
    }

    /** Passes the pool's own shutdown on. */
    void follow(RunState state) {
        List<LeasedPool> leases;
        synchronized (this) {
            leases = List.copyOf(open);
        }
        leases.forEach(lease -> lease.advanceTo(state));
    }

    synchronized List<ConsumerCounts> counts(List<RunningTask> running) {
        Map<String, ConsumerCounts> byOwner = new TreeMap<>(ended);
        open.forEach(lease -> byOwner.merge(lease.owner, countsOf(lease), Leases::sum));
        for (RunningTask task : running) {
            byOwner.computeIfPresent(
                    task.owner(), (owner, counts) -> sum(counts, new ConsumerCounts(owner, 0, 0, 1, 0, 0)));
        }
        return List.copyOf(byOwner.values());
    }

    private static ConsumerCounts countsOf(LeasedPool lease) {
        return new ConsumerCounts(
                lease.owner, lease.tasks.total(), lease.tasks.inside(), 0, lease.rejected.sum(), lease.failed.sum());
    }

    private static ConsumerCounts sum(ConsumerCounts a, ConsumerCounts b) {
        return new ConsumerCounts(
                a.owner(),
                a.submitted() + b.submitted(),
                a.pending() + b.pending(),
                a.running() + b.running(),
                a.rejected() + b.rejected(),
                a.failed() + b.failed());
    }
}
