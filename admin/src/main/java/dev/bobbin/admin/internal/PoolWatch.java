package dev.bobbin.admin.internal;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.admin.internal.Diagnosis.Finding;
import dev.bobbin.admin.internal.Rejections.Tenure;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEvent.Kind;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.PoolReport.StuckTask;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.PoolStatus;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered about one pool, and the events that follow from it. The pool is never called with the lock held,
 * since the host's threads take that lock too.
 */
final class PoolWatch {
    /** While bundles start, it is normal for a pool to wait a little for its parts. */
    static final Duration WAITING_GRACE = Duration.ofSeconds(2);

    private static final int HISTORY = 32;

    private final Consumer<PoolEvent> events;
    private final LongSupplier nanoClock;
    private final AlertLimiter limiter = new AlertLimiter();
    private final CpuMeter cpu = new CpuMeter();
    private final long created;
    private volatile TaskNames names = new TaskNames();
    private volatile WeakReference<@Nullable ManagedPool> watched = new WeakReference<>(null);

    // Touched only by the thread that samples.
    private boolean busy;
    private boolean failed;

    @GuardedBy("this")
    private final Deque<PoolEvent> history = new ArrayDeque<>(1);

    @GuardedBy("this")
    private @Nullable PoolInfo info;

    @GuardedBy("this")
    private int policyChanges;

    /** The rejections that alerts have told of. */
    @GuardedBy("this")
    private Rejections reported = new Rejections(Map.of(), null);

    @GuardedBy("this")
    private Trend trend;

    PoolWatch(Consumer<PoolEvent> events, LongSupplier nanoClock) {
        this.events = events;
        this.nanoClock = nanoClock;
        created = nanoClock.getAsLong();
        trend = new Trend(created, reported);
    }

    /** Takes the next state; null if the pool is gone. */
    synchronized void moveTo(@Nullable PoolInfo next, @Nullable ManagedPool pool) {
        PoolInfo previous = info;
        info = next;
        if (previous != null && next != null && Events.isSwapped(PartKind.POLICY, previous, next)) {
            policyChanges++;
        }
        if (!watched.refersTo(pool)) {
            watched = new WeakReference<>(pool);
            names = new TaskNames();
            reported = rejections(Map.of(), next == null ? "" : next.settings().getOrDefault("policy", ""));
            trend = new Trend(nanoClock.getAsLong(), reported);
        }
        Events.between(previous, next).forEach(this::emit);
        raiseWiringAlerts();
    }

    boolean isBusy() {
        return busy;
    }

    /** Takes a reading and raises the alerts that are due. One thread calls this. */
    void sample() {
        raiseWiringAlerts();
        ManagedPool pool = watched.get();
        if (pool == null) {
            return;
        }
        PoolStats stats = pool.stats();
        Rejections all = rejections(stats.rejections(), pool.config().policy());
        long now = nanoClock.getAsLong();
        Rejections unreported;
        synchronized (this) {
            unreported = all.since(reported);
            if (unreported.total() == 0) {
                reported = all;
            }
            busy = trend.add(now, stats, all)
                    || stats.activeCount() > 0
                    || stats.queueSize() > 0
                    || unreported.total() > 0;
        }
        List<Finding> findings = List.of();
        if (busy) {
            Diagnosis diagnosis = new Diagnosis(pool, stats, names);
            cpu.add(stats, diagnosis.activity());
            findings = diagnosis.findings(unreported);
            for (Finding finding : findings) {
                if (limiter.admits(finding, now)) {
                    List<StuckTask> stuck = finding.kind() == Kind.STUCK ? diagnosis.stuckTasks() : List.of();
                    raise(finding.toEvent(pool.name(), stuck), all);
                }
            }
        }
        limiter.forgetAbsent(Diagnosis.OF_LOAD, findings);
    }

    /** Returns what is wrong now. This is cheaper than a report, which has the stacks of the stuck tasks. */
    List<Finding> findings(PoolInfo current, ManagedPool pool) {
        PoolStats stats = pool.stats();
        return findings(current, new Diagnosis(pool, stats, names), recent(pool, stats));
    }

    PoolReport report(PoolInfo current, ManagedPool pool) {
        PoolStats stats = pool.stats();
        Trend.Recent recent = recent(pool, stats);
        Diagnosis diagnosis = new Diagnosis(pool, stats, names);
        List<StuckTask> stuck = diagnosis.stuckTasks();
        List<PoolEvent> alerts = findings(current, diagnosis, recent).stream()
                .map(finding -> finding.toEvent(current.name(), finding.kind() == Kind.STUCK ? stuck : List.of()))
                .toList();
        int processors = Runtime.getRuntime().availableProcessors();
        return new PoolReport(
                current,
                stats,
                diagnosis.namedActivity(),
                recent.throughput(),
                recent.rejectionRate(),
                stuck,
                alerts,
                Advisor.advise(pool.config(), stats, diagnosis.activity(), recent, cpu.usage(), processors),
                history());
    }

    /** Notes that a reading threw, and returns whether none had before. */
    boolean failedForTheFirstTime() {
        boolean first = !failed;
        failed = true;
        return first;
    }

    private static List<Finding> findings(PoolInfo current, Diagnosis diagnosis, Trend.Recent recent) {
        List<Finding> findings = new ArrayList<>(Diagnosis.ofWiring(current));
        findings.addAll(diagnosis.findings(recent.rejections()));
        return findings;
    }

    private Trend.Recent recent(ManagedPool pool, PoolStats stats) {
        Rejections all = rejections(stats.rejections(), pool.config().policy());
        synchronized (this) {
            return trend.upTo(nanoClock.getAsLong(), stats, all);
        }
    }

    /** The policy is read after the counts, so that a change between the two shows as a change. */
    private synchronized Rejections rejections(Map<Outcome, Long> counts, String policy) {
        boolean standIn = info != null
                && info.parts().stream()
                        .anyMatch(part ->
                                part.kind() == PartKind.POLICY && part.bundle().isEmpty());
        return new Rejections(counts, standIn ? null : new Tenure(policy, policyChanges));
    }

    private synchronized List<PoolEvent> history() {
        return List.copyOf(history);
    }

    private synchronized void raise(PoolEvent alert, Rejections all) {
        if (alert.kind() == Kind.REJECTING) {
            reported = all;
        }
        emit(alert);
    }

    private synchronized void raiseWiringAlerts() {
        PoolInfo current = info;
        long now = nanoClock.getAsLong();
        if (current == null || (current.status() == PoolStatus.WAITING && now - created < WAITING_GRACE.toNanos())) {
            return;
        }
        List<Finding> findings = Diagnosis.ofWiring(current);
        for (Finding finding : findings) {
            if (limiter.admits(finding, now)) {
                emit(finding.toEvent(current.name(), List.of()));
            }
        }
        limiter.forgetAbsent(Diagnosis.OF_WIRING, findings);
    }

    private synchronized void emit(PoolEvent event) {
        // Only the latest alert of a kind is kept, or a night of them would push out the change that began it.
        history.removeIf(old -> old.kind().isAlert() && old.kind() == event.kind());
        if (history.size() == HISTORY) {
            history.removeFirst();
        }
        history.add(new PoolEvent(event.time(), event.pool(), event.kind(), event.message(), event.count(), List.of()));
        events.accept(event);
    }
}
