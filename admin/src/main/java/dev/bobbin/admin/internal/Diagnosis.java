package dev.bobbin.admin.internal;

import static dev.bobbin.admin.internal.Events.tasks;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEvent.Kind;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport.StuckTask;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.spi.Render;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** What is wrong with a pool at one moment. */
final class Diagnosis {
    static final Set<Kind> OF_WIRING = Set.of(Kind.UNAVAILABLE, Kind.DEGRADED, Kind.EDIT_REFUSED);
    static final Set<Kind> OF_LOAD = Set.of(Kind.SATURATED, Kind.REJECTING, Kind.STUCK, Kind.STARVED);

    /** Reading a stack pauses the JVM for a moment, so only the oldest stuck tasks get one. */
    static final int MOST_STACKS = 32;

    private static final int MOST_FRAMES = 64;
    private static final int MOST_OWNERS = 3;
    private static final int MOST_TASKS_SEARCHED = 100_000;
    private static final double NEARLY_FULL = 0.9;

    /** An alert in the making. It is news if its {@code identity} differs from that of the last of its kind. */
    record Finding(Kind kind, String message, long count, Object identity) {
        Finding(Kind kind, String message) {
            this(kind, message, 0, message);
        }

        PoolEvent toEvent(String pool, List<StuckTask> stuck) {
            return Events.of(pool, kind, message, count, stuck);
        }
    }

    private final ManagedPool pool;
    private final TaskNames names;
    private final PoolConfig config;
    private final PoolStats stats;
    private final PoolActivity activity;
    private final List<RunningTask> stuck;

    Diagnosis(ManagedPool pool, PoolStats stats, TaskNames names) {
        this.names = names;
        this.pool = pool;
        this.stats = stats;
        config = pool.config();
        activity = pool.activity();
        stuck = names.name(
                activity.running().stream()
                        .filter(task -> task.age().compareTo(config.stuckAfter()) >= 0)
                        .toList(),
                pool);
    }

    static List<Finding> ofWiring(PoolInfo info) {
        List<Finding> findings = new ArrayList<>();
        if (!info.status().isRunning()) {
            findings.add(new Finding(Kind.UNAVAILABLE, info.status() + ": " + info.cause()));
        } else if (info.status() == PoolStatus.DEGRADED) {
            findings.add(new Finding(Kind.DEGRADED, info.cause()));
        }
        if (!info.refusedEdit().isEmpty()) {
            findings.add(new Finding(Kind.EDIT_REFUSED, info.refusedEdit()));
        }
        return findings;
    }

    PoolActivity activity() {
        return activity;
    }

    /** Returns the activity with its slow tasks under their best names, which may take their stacks. */
    PoolActivity namedActivity() {
        return new PoolActivity(
                names.name(activity.running(), pool),
                activity.workers(),
                activity.oldestWait(),
                activity.consumers(),
                activity.failures(),
                activity.sizing(),
                activity.owners());
    }

    /** Returns the findings about its load, given the rejections that there are to tell of. */
    List<Finding> findings(Rejections rejected) {
        List<Finding> findings = new ArrayList<>();
        if (isSaturated()) {
            String message = "no thread is free and " + stats.queueSize() + " of " + stats.queueCapacity()
                    + " places in the queue are taken" + holders();
            findings.add(new Finding(Kind.SATURATED, message, 0, Kind.SATURATED));
        }
        if (rejected.total() > 0) {
            String message = rejected.inWords() + holders();
            findings.add(new Finding(Kind.REJECTING, message, rejected.total(), stats.rejectedCount()));
        }
        if (!stuck.isEmpty()) {
            RunningTask oldest = stuck.get(0);
            String message = tasks(stuck.size()) + " running for over " + Render.duration(config.stuckAfter())
                    + "; the oldest is " + oldest.task() + (oldest.owner().isEmpty() ? "" : " of " + oldest.owner())
                    + ", for "
                    + Render.duration(oldest.age()) + " on " + oldest.thread().getName();
            Set<Long> threads =
                    stuck.stream().map(task -> CpuMeter.idOf(task.thread())).collect(toSet());
            findings.add(new Finding(Kind.STUCK, message, stuck.size(), threads));
        }
        starvation()
                .ifPresent(why -> findings.add(new Finding(
                        Kind.STARVED,
                        why + holders() + "; give those tasks a pool of their own, or raise core",
                        0,
                        Kind.STARVED)));
        return findings;
    }

    List<StuckTask> stuckTasks() {
        List<StuckTask> tasks = new ArrayList<>();
        for (RunningTask task : stuck) {
            List<String> stack = tasks.size() < MOST_STACKS ? stackOf(task.thread()) : List.of();
            tasks.add(new StuckTask(task.task(), task.thread().getName(), task.age(), task.owner(), stack, task.id()));
        }
        return List.copyOf(tasks);
    }

    private boolean isSaturated() {
        return stats.activeCount() >= config.max() && stats.queueSize() >= NEARLY_FULL * stats.queueCapacity();
    }

    private Optional<String> starvation() {
        List<RunningTask> running = activity.running();
        if (running.isEmpty() || running.size() < activity.workers().size() || stats.queueSize() == 0) {
            return Optional.empty();
        }
        if (running.stream().allMatch(RunningTask::awaitsQueuedTask)) {
            return Optional.of("starved by itself: every worker waits for a task that is queued in this same pool");
        }
        // Which task would complete a CompletableFuture cannot be known, so this much is only likely.
        if (running.stream().allMatch(task -> task.awaitsQueuedTask() || awaitsCompletableFuture(task))
                && stats.queueSize() <= MOST_TASKS_SEARCHED
                && pool.waitingTasks().stream()
                        .anyMatch(CompletableFuture.AsynchronousCompletionTask.class::isInstance)) {
            return Optional.of("probably starved by itself: every worker waits for a future, while"
                    + " CompletableFuture tasks are queued in this same pool");
        }
        return Optional.empty();
    }

    /** A short wait is what any asynchronous client does, and is passed over. */
    private boolean awaitsCompletableFuture(RunningTask task) {
        Object blocker = LockSupport.getBlocker(task.thread());
        return blocker != null
                && blocker.getClass().getNestHost() == CompletableFuture.class
                && (task.age().toSeconds() >= 5 || task.age().compareTo(config.stuckAfter()) >= 0);
    }

    private String holders() {
        if (activity.running().stream().allMatch(task -> task.owner().isEmpty())) {
            return "";
        }
        return activity.running().stream()
                .collect(groupingBy(Diagnosis::owner, TreeMap::new, counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_OWNERS)
                .map(owner -> owner.getKey() + " (" + owner.getValue() + ")")
                .collect(joining(", ", "; threads are held by ", ""));
    }

    private static String owner(RunningTask task) {
        return task.owner().isEmpty() ? "no owner" : task.owner();
    }

    private static List<String> stackOf(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .limit(MOST_FRAMES)
                .map(StackTraceElement::toString)
                .toList();
    }
}
