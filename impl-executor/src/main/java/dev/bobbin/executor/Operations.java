package dev.bobbin.executor;

import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.executor.core.Backlog;
import dev.bobbin.executor.core.CancelledTasks;
import dev.bobbin.executor.core.Roster;
import dev.bobbin.executor.core.RunningTaskSlot;
import dev.bobbin.executor.core.WaitingTasks;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Drops;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.TimerFuture;
import dev.bobbin.spi.Tasks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What an owner can do to the tasks that are in a pool. The user's predicates and {@code equals} run under no lock. */
final class Operations {
    private final Roster roster;
    private final Backlog backlog;
    private final WaitingTasks waiting;
    private final CancelledTasks cancelled;

    Operations(Roster roster, Backlog backlog, WaitingTasks waiting, CancelledTasks cancelled) {
        this.roster = roster;
        this.backlog = backlog;
        this.waiting = waiting;
        this.cancelled = cancelled;
    }

    void purge() {
        cancelled.purge();
    }

    boolean remove(@Nullable Runnable task) {
        if (task == null) {
            return false;
        }
        if (task instanceof TimerFuture<?> timer && waiting.withdrawTimer(timer)) {
            return true;
        }
        if (takeOut(other -> Envelope.visible(other) == task, 1) > 0) {
            return true;
        }
        for (Runnable other : waiting.snapshot(Integer.MAX_VALUE, false)) {
            if (isEqual(Envelope.visible(other), task) && takeOut(same -> same == other, 1) > 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean isEqual(Runnable waiting, Runnable wanted) {
        try {
            return waiting.equals(wanted);
        } catch (RuntimeException notComparable) {
            return false;
        }
    }

    private int takeOut(Predicate<Runnable> filter, int limit) {
        return waiting.handBack(waiting.extract(filter, limit, true)).size();
    }

    List<Runnable> removeIf(Predicate<Runnable> filter) {
        Set<Runnable> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Runnable task : waiting.snapshot(Integer.MAX_VALUE, true)) {
            if (filter.test(Envelope.visible(task))) {
                chosen.add(task);
            }
        }
        return chosen.isEmpty()
                ? new ArrayList<>()
                : waiting.handBack(waiting.extract(chosen::contains, Integer.MAX_VALUE, true));
    }

    /** Takes out the tasks that workers would take next. */
    List<Runnable> drain(int limit) {
        ArrayList<Runnable> tasks = new ArrayList<>(1);
        try {
            for (Runnable next; tasks.size() < limit && (next = backlog.takeForAnother()) != null; ) {
                tasks.add(next);
                // At once, so that the next task of its key can be taken too.
                Envelope.release(next);
                tasks.ensureCapacity(tasks.size() + 1);
            }
        } catch (OutOfMemoryError full) {
            if (tasks.isEmpty()) {
                throw full;
            }
        }
        return waiting.handBack(tasks);
    }

    void cancelTimersDueAfter(Duration delay) {
        waiting.cancelAll(Drops.dueAfter(Clock.in(Clock.nanos(delay))), true);
    }

    int cancelWaiting(String owner) {
        return waiting.cancelAll(
                task -> Tasks.owner(task).equals(owner) && Drops.mayExpire(task) && !Drops.isOwnAndCancelled(task),
                false);
    }

    int interrupt(Predicate<RunningTask> which) {
        // All are chosen first, so that a task which starts because another was interrupted is left alone.
        Map<RunningTaskSlot, RunningTaskSlot.Run> chosen = new HashMap<>();
        for (RunningTaskSlot worker = roster.first(); worker != null; worker = worker.next()) {
            RunningTaskSlot.Run run = worker.observe();
            if (run != null && which.test(Reports.describe(worker, run))) {
                chosen.put(worker, run);
            }
        }
        return (int) chosen.entrySet().stream()
                .filter(entry -> entry.getKey().interrupt(entry.getValue()))
                .count();
    }
}
