package dev.bobbin.admin;

import dev.bobbin.admin.Diagnosis.Finding;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEvent.Kind;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.PoolReport.StuckTask;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.runtime.PoolState;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered about one configuration's pool, and the events that follow from it. The pool is never called with
 * the lock held, since the wiring's threads take that lock too.
 */
final class PoolWatch {
    /** While bundles start, it is normal for a pool to wait a little for its parts. */
    static final Duration WAITING_GRACE = Duration.ofSeconds(2);

    private static final int HISTORY = 32;

    private final Consumer<PoolEvent> events;
    private final LongSupplier nanoClock;
    private final AlertLimiter limiter = new AlertLimiter();
    private final CpuMeter cpu = new CpuMeter();
    private final Deque<PoolEvent> history = new ArrayDeque<>(1);
    private final long created;
    private Trend trend;
    private long rejectionsReported;
    private boolean failed;
    private volatile @Nullable PoolState state;
    private volatile boolean busy;

    PoolWatch(Consumer<PoolEvent> events, LongSupplier nanoClock) {
        this.events = events;
        this.nanoClock = nanoClock;
        created = nanoClock.getAsLong();
        trend = new Trend(created);
    }

    /** Takes the configuration's next state; null if it is gone. */
    synchronized void moveTo(@Nullable PoolState next) {
        PoolState previous = state;
        state = next;
        if (previous != null && previous.pool() == null) {
            trend = new Trend(nanoClock.getAsLong());
        }
        Events.between(previous == null ? null : previous.info(), next == null ? null : next.info())
                .forEach(this::emit);
        raiseWiringAlerts();
    }

    boolean isBusy() {
        return busy;
    }

    /** Takes a reading and raises the alerts that are due. One thread calls this. */
    void sample() {
        raiseWiringAlerts();
        PoolState current = state;
        ManagedPool pool = current == null ? null : current.pool();
        if (pool == null) {
            return;
        }
        PoolStats stats = pool.stats();
        long now = nanoClock.getAsLong();
        long unreported = stats.rejectedCount() - rejectionsReported;
        synchronized (this) {
            busy = trend.add(now, stats) || stats.activeCount() > 0 || stats.queueSize() > 0 || unreported > 0;
        }
        List<Finding> findings = List.of();
        if (busy) {
            Diagnosis diagnosis = new Diagnosis(pool, stats);
            cpu.add(stats, diagnosis.activity());
            findings = diagnosis.findings(unreported);
            for (Finding finding : findings) {
                if (limiter.admits(finding, now)) {
                    rejectionsReported += finding.kind() == Kind.REJECTING ? unreported : 0;
                    emit(finding.toEvent(
                            pool.name(), finding.kind() == Kind.STUCK ? diagnosis.stuckTasks() : List.of()));
                }
            }
        }
        limiter.forgetAbsent(Diagnosis.OF_LOAD, findings);
    }

    Optional<PoolReport> report(PoolState current) {
        ManagedPool pool = current.pool();
        if (pool == null) {
            return Optional.empty();
        }
        PoolStats stats = pool.stats();
        Trend.Recent recent;
        List<PoolEvent> past;
        synchronized (this) {
            recent = trend.upTo(nanoClock.getAsLong(), stats);
            past = List.copyOf(history);
        }
        Diagnosis diagnosis = new Diagnosis(pool, stats);
        List<StuckTask> stuck = diagnosis.stuckTasks();
        List<Finding> findings = new ArrayList<>(Diagnosis.ofWiring(current.info()));
        findings.addAll(diagnosis.findings(recent.rejected()));
        List<PoolEvent> alerts = findings.stream()
                .map(finding ->
                        finding.toEvent(current.info().name(), finding.kind() == Kind.STUCK ? stuck : List.of()))
                .toList();
        return Optional.of(new PoolReport(
                current.info(),
                stats,
                diagnosis.activity(),
                recent.throughput(),
                recent.rejectionRate(),
                stuck,
                alerts,
                Advisor.advise(
                        pool.config(),
                        stats,
                        recent,
                        cpu.usage(),
                        Runtime.getRuntime().availableProcessors()),
                past));
    }

    /** Notes that a reading threw, and returns whether none had before. */
    boolean failedForTheFirstTime() {
        boolean first = !failed;
        failed = true;
        return first;
    }

    private synchronized void raiseWiringAlerts() {
        PoolState current = state;
        if (current == null) {
            return;
        }
        PoolInfo info = current.info();
        long now = nanoClock.getAsLong();
        if (info.status() == PoolStatus.WAITING && now - created < WAITING_GRACE.toNanos()) {
            return;
        }
        List<Finding> findings = Diagnosis.ofWiring(info);
        for (Finding finding : findings) {
            if (limiter.admits(finding, now)) {
                emit(finding.toEvent(info.name(), List.of()));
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
