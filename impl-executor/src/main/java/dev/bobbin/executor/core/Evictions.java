package dev.bobbin.executor.core;

import dev.bobbin.api.PartKind;
import dev.bobbin.executor.stats.Statistics;
import dev.bobbin.executor.sync.Log;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.spi.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses the waiting task that makes way for a newcomer under {@code discard-oldest}, and drops it. */
public final class Evictions {
    private final PoolState state;
    private final Backlog backlog;
    private final Plugins plugins;
    private final Capacity capacity;
    private final WaitingTasks waiting;
    private final Statistics statistics;

    public Evictions(
            PoolState state,
            Backlog backlog,
            Plugins plugins,
            Capacity capacity,
            WaitingTasks waiting,
            Statistics statistics) {
        this.state = state;
        this.backlog = backlog;
        this.plugins = plugins;
        this.capacity = capacity;
        this.waiting = waiting;
        this.statistics = statistics;
    }

    /** Returns whether a task was dropped for a newcomer that met {@code obstacle}. */
    boolean evictFor(Runnable newcomer, Verdict obstacle, Predicate<Runnable> evictable) {
        Runnable victim = takeVictim(newcomer, obstacle, evictable);
        if (victim != null) {
            statistics.evicted.incrementAndGet();
            waiting.drop(victim);
        }
        return victim != null;
    }

    private @Nullable Runnable takeVictim(Runnable newcomer, Verdict obstacle, Predicate<Runnable> evictable) {
        Gate gate = plugins.gate();
        if (gate == null) {
            return takeFromQueue(newcomer, evictable);
        }
        if (obstacle == Verdict.OWNER_FULL || obstacle == Verdict.BEHIND_OVERDUE) {
            return takeFromOwnLane(gate, newcomer, obstacle, evictable);
        }
        if (capacity.isExceededByHeldTasks()) {
            // One victim would make no room, and the tasks over the new capacity were already accepted.
            return null;
        }
        Settings settings = state.settings();
        Envelope held = gate.oldest(
                newcomer,
                task -> (!settings.sharesThreads || haveSameOwner(task, newcomer))
                        && (!settings.ordersByPriority || Tasks.priority(task) <= Tasks.priority(newcomer))
                        && evictable.test(task));
        Runnable victim = held != null && goesBeforeQueue(held) ? null : takeFromQueue(newcomer, evictable);
        return victim == null && held != null && gate.withdraw(held) ? held : victim;
    }

    /** Only a task of the newcomer's own owner or key is in its way. The one that has been let through is the oldest. */
    private @Nullable Runnable takeFromOwnLane(
            Gate gate, Runnable newcomer, Verdict obstacle, Predicate<Runnable> evictable) {
        boolean byOwner = obstacle == Verdict.OWNER_FULL;
        List<Runnable> queued = new ArrayList<>(1);
        if (byOwner) {
            backlog.moveTo(queued, task -> haveSameOwner(task, newcomer) && evictable.test(task), 1);
        }
        if (!queued.isEmpty()) {
            return queued.get(0);
        }
        Envelope held = gate.oldest(
                newcomer,
                task -> (byOwner ? haveSameOwner(task, newcomer) : gate.shareLane(task, newcomer))
                        && evictable.test(task));
        return held != null && gate.withdraw(held) ? held : null;
    }

    private static boolean haveSameOwner(Runnable one, Runnable other) {
        return Tasks.owner(one).equals(Tasks.owner(other));
    }

    private boolean goesBeforeQueue(Envelope held) {
        List<Runnable> first = new ArrayList<>(1);
        backlog.copyTo(first, 1);
        return first.isEmpty() || Envelope.waitingSince(held) < Envelope.waitingSince(first.get(0));
    }

    private @Nullable Runnable takeFromQueue(Runnable newcomer, Predicate<Runnable> evictable) {
        try {
            return backlog.evict(newcomer, evictable);
        } catch (Throwable fault) {
            throw state.refusal(state.settings().describe(PartKind.QUEUE) + " threw " + Log.describe(fault), fault);
        }
    }
}
