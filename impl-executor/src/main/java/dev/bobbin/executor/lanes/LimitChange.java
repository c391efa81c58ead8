package dev.bobbin.executor.lanes;

import dev.bobbin.executor.core.Backlog;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.core.Roster;
import dev.bobbin.executor.core.RunningTaskSlot;
import dev.bobbin.executor.core.Settings;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.Terms;
import dev.bobbin.executor.task.Ticket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes new owner limits hold for the tasks that are in the pool already. */
public final class LimitChange {
    private final Lanes lanes;
    private final PoolState state;
    private final Backlog backlog;
    private final Roster roster;

    public LimitChange(Lanes lanes, PoolState state, Backlog backlog, Roster roster) {
        this.lanes = lanes;
        this.state = state;
        this.backlog = backlog;
        this.roster = roster;
    }

    /**
     * Called under the pool's lock once the new settings are in force; the caller then finds workers for the backlog. If
     * memory runs out half way, the remaining tasks are checked as they start.
     */
    public void apply(Settings old) {
        Settings settings = state.settings();
        if ((settings.countsOwners && !old.countsOwners) || (settings.sharesThreads && !old.sharesThreads)) {
            countRunningTasks(settings);
        }
        if ((settings.limitsOwners && !old.limitsOwners) || (settings.limitsWaitingTasks && !old.limitsWaitingTasks)) {
            countWaitingTasks();
        }
        Map<Lane, Integer> over;
        Envelope admitted = null;
        lanes.lock.lock();
        try {
            lanes.book.byPriority = settings.ordersByPriority;
            try {
                over = lanes.book.applyLimits(settings.config);
            } finally {
                admitted = lanes.book.takeAdmitted();
            }
        } finally {
            lanes.lock.unlock();
            backlog.addAll(admitted);
        }
        if (!over.isEmpty()) {
            holdExcess(over);
        }
    }

    private void countRunningTasks(Settings settings) {
        for (RunningTaskSlot worker = roster.first(); worker != null; worker = worker.next()) {
            worker.adopt(task -> needsCounting(task) ? proxyFor((Envelope) task, settings) : null);
        }
    }

    private boolean needsCounting(Runnable task) {
        return task instanceof Envelope envelope
                && envelope.terms() != envelope.terms().host.plainTerms()
                && state.settings().counts(envelope.terms().owner)
                && !(envelope.ticket instanceof LaneTicket ticket && ticket.owner != null);
    }

    /** A running task may be past the point where it gives its own ticket back, so another stands in for it. */
    private @Nullable Ticket proxyFor(Envelope running, Settings settings) {
        Terms terms = running.terms();
        if (terms == terms.host.plainTerms()) {
            // It has just ended.
            return null;
        }
        LaneTicket ticket = new LaneTicket(new Envelope(running, terms), lanes);
        ticket.stage = LaneTicket.Stage.ADMITTED;
        lanes.lock.lock();
        try {
            lanes.book.joinOwner(ticket, settings.config);
            ticket.countAsRunning(Objects.requireNonNull(ticket.owner));
            return ticket;
        } finally {
            lanes.lock.unlock();
        }
    }

    /** A task cannot leave a queue while the queue shows it to a filter, so that is where it is safe to change. */
    private void countWaitingTasks() {
        List<Runnable> none = new ArrayList<>();
        backlog.moveTo(none, task -> needsCounting(task) && !adopt(task), 1);
        lanes.lock.lock();
        try {
            List<Runnable> held = new ArrayList<>();
            lanes.book.held.collect(held, this::needsCounting, Integer.MAX_VALUE, false);
            for (Runnable task : held) {
                lanes.adopt((Envelope) task);
            }
        } finally {
            lanes.lock.unlock();
        }
    }

    private boolean adopt(Runnable task) {
        lanes.lock.lock();
        try {
            lanes.adopt((Envelope) task);
            return true;
        } finally {
            lanes.lock.unlock();
        }
    }

    /**
     * Takes each owner's excess out of the backlog, and holds it ahead of the owner's later tasks.
     *
     * @param keep for each owner that is over its limit, how many of its tasks may stay in the backlog
     */
    private void holdExcess(Map<Lane, Integer> keep) {
        List<Runnable> excess = new ArrayList<>();
        try {
            backlog.moveTo(excess, task -> isExcess(task, keep), Integer.MAX_VALUE);
        } finally {
            for (int i = excess.size() - 1; i >= 0; i--) {
                backlog.addAll(holdAgain((Envelope) excess.get(i)));
            }
        }
    }

    private static boolean isExcess(Runnable task, Map<Lane, Integer> keep) {
        Lane owner = Envelope.ticketOf(task) instanceof LaneTicket ticket ? ticket.owner : null;
        return owner != null && keep.containsKey(owner) && keep.merge(owner, -1, Integer::sum) < 0;
    }

    private @Nullable Envelope holdAgain(Envelope task) {
        LaneTicket ticket = LaneTicket.of(task);
        lanes.lock.lock();
        try {
            lanes.book.holdAgain(ticket, Objects.requireNonNull(ticket.owner));
            return lanes.book.takeAdmitted();
        } finally {
            lanes.lock.unlock();
        }
    }
}
