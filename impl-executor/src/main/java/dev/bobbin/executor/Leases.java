package dev.bobbin.executor;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.PoolActivity.ConsumerCounts;
import dev.bobbin.api.RunState;
import dev.bobbin.executor.task.Account;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;

/** A pool's leases, and the counts of those that have ended, until their holder goes away. */
final class Leases {
    @GuardedBy("this")
    private final Set<LeaseAccount> open = new HashSet<>();

    /** Leases that their holders have shut down and not given back. They refuse every task, which is worth showing. */
    @GuardedBy("this")
    private final Set<LeaseAccount> shutDown = Collections.newSetFromMap(new WeakHashMap<>());

    @GuardedBy("this")
    private final Map<String, ConsumerCounts> ended = new HashMap<>();

    synchronized void add(LeaseAccount lease) {
        open.add(lease);
    }

    synchronized void remove(LeaseAccount lease) {
        open.remove(lease);
        if (lease.submitted() > 0 && !lease.evicted) {
            ended.merge(lease.holder, lease.counts(0), Leases::sum);
        }
    }

    synchronized void markShutDown(LeaseAccount lease, boolean stillHeld) {
        if (stillHeld) {
            shutDown.add(lease);
        } else {
            shutDown.remove(lease);
        }
    }

    synchronized void forget(String holder) {
        ended.remove(holder);
    }

    /** Passes the pool's own shutdown on. */
    void follow(RunState state) {
        List<LeaseAccount> leases;
        synchronized (this) {
            if (open.isEmpty()) {
                return;
            }
            leases = new ArrayList<>(open);
        }
        for (LeaseAccount lease : leases) {
            lease.advanceTo(state);
        }
    }

    synchronized List<ConsumerCounts> counts(Map<Account, Integer> running) {
        Map<String, ConsumerCounts> byHolder = new TreeMap<>(ended);
        for (LeaseAccount lease : open) {
            byHolder.merge(lease.holder, lease.counts(running.getOrDefault(lease, 0)), Leases::sum);
        }
        for (LeaseAccount lease : shutDown) {
            byHolder.merge(lease.holder, new ConsumerCounts(lease.holder, 0, 0, 0, 0, 0, true), Leases::sum);
        }
        return List.copyOf(byHolder.values());
    }

    private static ConsumerCounts sum(ConsumerCounts a, ConsumerCounts b) {
        return new ConsumerCounts(
                a.owner(),
                a.submitted() + b.submitted(),
                a.pending() + b.pending(),
                a.running() + b.running(),
                a.rejected() + b.rejected(),
                a.failed() + b.failed(),
                a.shutDown() || b.shutDown());
    }
}
