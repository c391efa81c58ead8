package dev.bobbin.executor;

import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolActivity.OwnerLoad;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.PoolStats;
import dev.bobbin.executor.control.Supervisor;
import dev.bobbin.executor.core.Plugins;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.core.Roster;
import dev.bobbin.executor.core.RunningTaskSlot;
import dev.bobbin.executor.core.WaitingTasks;
import dev.bobbin.executor.stats.Histogram;
import dev.bobbin.executor.stats.Statistics;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Account;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.spi.Tasks;
import java.time.Duration;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts together what a pool shows of itself, without disturbing any worker. */
final class Reports {
    /** How many waiting tasks are looked at to count owners, and to find the oldest. */
    private static final int LONGEST_SEARCH = 100_000;

    private static final int LARGEST_OWNERS = 16;

    private final PoolState state;
    private final Roster roster;
    private final WaitingTasks waiting;
    private final Plugins plugins;
    private final Statistics statistics;
    private final Leases leases;
    private final @Nullable Supervisor supervisor;

    Reports(
            PoolState state,
            Roster roster,
            WaitingTasks waiting,
            Plugins plugins,
            Statistics statistics,
            Leases leases,
            @Nullable Supervisor supervisor) {
        this.state = state;
        this.roster = roster;
        this.waiting = waiting;
        this.plugins = plugins;
        this.statistics = statistics;
        this.leases = leases;
        this.supervisor = supervisor;
    }

    int activeCount() {
        return Math.min(roster.totals().active(), state.workerCount());
    }

    int queueSize() {
        int size = waiting.count();
        statistics.noteQueueSize(size);
        return size;
    }

    PoolStats stats() {
        // Read against the flow of tasks, so that one on its way is missed for a moment and never counted twice.
        Roster.Totals totals = roster.totals();
        int queued = queueSize();
        int timers = plugins.timerCount();
        int workers = state.workerCount();
        int active = Math.min(totals.active(), workers);
        int poolSize = Math.min(workers, roster.size());
        long now = Clock.now();
        statistics.noteActive(active);
        statistics.sampler.repay(now);
        Histogram.Timings waits = statistics.waitTimes.read(now);
        Histogram.Timings runs = statistics.runTimes.read(now);
        return new PoolStats(
                poolSize,
                active,
                Math.max(poolSize, statistics.largestPoolSize()),
                statistics.largestActive(),
                queued,
                state.settings().capacity,
                statistics.largestQueue(),
                timers,
                totals.completed() + active + queued + timers,
                totals.completed(),
                statistics.failed.get(),
                statistics.rejections(),
                statistics.evicted.get(),
                statistics.expired.get(),
                statistics.overrun.get(),
                waits.whole(),
                runs.whole(),
                waits.lastMinute(),
                runs.lastMinute(),
                statistics.timerLateness.read(now).lastMinute());
    }

    Collection<Runnable> waitingTasks() {
        return Collections.unmodifiableCollection(new AbstractCollection<Runnable>() {
            @Override
            public Iterator<Runnable> iterator() {
                return waiting.snapshot(Integer.MAX_VALUE, true).stream()
                        .map(Envelope::visible)
                        .iterator();
            }

            @Override
            public int size() {
                return queueSize() + plugins.timerCount();
            }
        });
    }

    PoolActivity activity() {
        List<RunningTask> running = new ArrayList<>();
        List<Thread> threads = new ArrayList<>();
        Map<Account, Integer> runningByLease = new HashMap<>();
        for (RunningTaskSlot worker = roster.first(); worker != null; worker = worker.next()) {
            threads.add(worker.thread());
            RunningTaskSlot.Run run = worker.observe();
            if (run != null) {
                running.add(describe(worker, run));
                Account lease = Envelope.accountOf(run.task());
                if (lease != null) {
                    runningByLease.merge(lease, 1, Integer::sum);
                }
            }
        }
        running.sort(Comparator.comparing(RunningTask::age).reversed());
        List<Runnable> queued = queueSize() == 0 ? List.of() : waiting.snapshot(LONGEST_SEARCH, false);
        return new PoolActivity(
                List.copyOf(running),
                List.copyOf(threads),
                oldestWait(queued),
                leases.counts(runningByLease),
                statistics.failures(),
                supervisor == null ? "" : supervisor.sizingReason(),
                largestOwners(running, queued));
    }

    static RunningTask describe(RunningTaskSlot worker, RunningTaskSlot.Run run) {
        return new RunningTask(
                run.id(),
                Envelope.describe(run.task()),
                worker.thread(),
                Duration.ofNanos(Clock.now() - run.earliestStart()),
                Tasks.owner(run.task()),
                worker.awaitsQueuedTask());
    }

    /** Exact if the oldest task is timed. Otherwise it is dated by the last timed task that went ahead of it. */
    private Duration oldestWait(List<Runnable> queued) {
        if (queued.isEmpty()) {
            return Duration.ZERO;
        }
        long first = Envelope.waitingSince(queued.get(0));
        long oldest = first != 0 ? first : statistics.sampler.headSince();
        for (Runnable task : queued) {
            long since = Envelope.waitingSince(task);
            oldest = since != 0 && (oldest == 0 || since < oldest) ? since : oldest;
        }
        return Duration.ofNanos(oldest == 0 ? 0 : Math.max(0, Clock.now() - oldest));
    }

    private static List<OwnerLoad> largestOwners(List<RunningTask> running, List<Runnable> queued) {
        Map<String, int[]> counts = new HashMap<>();
        running.forEach(task -> counts.computeIfAbsent(task.owner(), owner -> new int[2])[0]++);
        queued.forEach(task -> counts.computeIfAbsent(Tasks.owner(task), owner -> new int[2])[1]++);
        counts.remove("");
        return counts.entrySet().stream()
                .map(entry -> new OwnerLoad(entry.getKey(), entry.getValue()[0], entry.getValue()[1]))
                .sorted(Comparator.comparingInt(OwnerLoad::running)
                        .thenComparingInt(OwnerLoad::waiting)
                        .reversed()
                        .thenComparing(OwnerLoad::owner))
                .limit(LARGEST_OWNERS)
                .toList();
    }
}
