package dev.bobbin.executor.lanes;

import dev.bobbin.executor.core.SubmitterLine;
import dev.bobbin.executor.task.Envelope;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one key or one owner. It lets {@link #limit} of them into the pool at a time, and holds the rest. It exists
 * only while some task belongs to it. All but {@link #startsWithoutLock} is guarded by the lock of {@link Lanes}.
 */
final class Lane {
    private static final AtomicIntegerFieldUpdater<Lane> STARTS =
            AtomicIntegerFieldUpdater.newUpdater(Lane.class, "startsWithoutLock");

    /** The key, or the owner's name. */
    final Object name;

    /** Taken once, so that the lane is found again even if its key changes. */
    final int hash;

    int limit = 1;
    int maxQueued = Integer.MAX_VALUE;

    /** The tasks that refer to this lane, timers that are not yet due and tasks still being submitted included. */
    int members;

    /** For an owner, the accepted tasks that wait or run. */
    int accepted;

    /** The tasks that it has let in, and that have not ended. */
    int admitted;

    /** For a key, the task that it has let in. */
    @Nullable
    Envelope holder;

    /** Whether a submitter was turned away since a task last backed out. */
    boolean turnedAway;

    @Nullable
    SubmitterLine blockedSubmitters;

    /** Links for {@link LaneTable}. */
    @Nullable
    Lane nextInBucket;

    /** Links for {@link HeldTasks}. */
    @Nullable
    Lane previousHolding;

    @Nullable
    Lane nextHolding;

    /** For an owner, these two add up to the tasks on workers. Two counts spare whoever has the lock an atomic update. */
    int runningUnderLock;

    private volatile int startsWithoutLock;

    /** The held tasks, in the order of arrival. Adding to it needs no memory. */
    private @Nullable Envelope first;

    private @Nullable Envelope last;

    /** An owner's held tasks that have a priority, where the queue honours priorities. */
    private @Nullable PriorityQueue<LaneTicket> ranked;

    private int held;

    Lane(Object name, int hash) {
        this.name = name;
        this.hash = hash;
    }

    int running() {
        return runningUnderLock + startsWithoutLock;
    }

    void countStartWithoutLock() {
        STARTS.incrementAndGet(this);
    }

    int held() {
        return held;
    }

    /** Whether a newcomer may go straight in. */
    boolean isOpen() {
        return admitted < limit && held == 0;
    }

    /** Returns the first of the tasks that are held in the order of arrival. The others follow through their links. */
    @Nullable
    Envelope first() {
        return first;
    }

    void addLast(Envelope task) {
        if (last == null) {
            first = task;
        } else {
            last.next = task;
        }
        last = task;
        held++;
    }

    boolean holdsTaskFromBefore(long time) {
        return held > 0 && (first == null || Envelope.waitingSince(first) < time);
    }

    /** Holds a timer in its place by due time. A task that carries no time came before it. */
    void addTimer(Envelope timer) {
        Envelope previous = last;
        if (previous != null && Envelope.waitingSince(previous) > timer.dueAt()) {
            previous = null;
            for (Envelope task = first;
                    task != null && Envelope.waitingSince(task) <= timer.dueAt();
                    task = task.next) {
                previous = task;
            }
        }
        if (previous == null) {
            addFirst(timer);
        } else {
            timer.next = previous.next;
            previous.next = timer;
            last = last == previous ? timer : last;
            held++;
        }
    }

    void addFirst(Envelope task) {
        task.next = first;
        first = task;
        last = last == null ? task : last;
        held++;
    }

    /** Holds a task by its priority, or by arrival if there is no memory for that. */
    void addRanked(LaneTicket ticket) {
        try {
            if (ranked == null) {
                ranked = new PriorityQueue<>();
            }
            ranked.add(ticket);
            held++;
        } catch (OutOfMemoryError full) {
            addLast(ticket.task);
        }
    }

    /** Takes out the task whose turn it is. There must be one. */
    @SuppressWarnings("NullAway") // One of the two is there.
    Envelope poll() {
        LaneTicket urgent = ranked == null ? null : ranked.peek();
        if (urgent != null && (first == null || urgent.task.terms().priority > first.terms().priority)) {
            held--;
            return ranked.poll().task;
        }
        Envelope task = first;
        unlink(null, task);
        return task;
    }

    private void unlink(@Nullable Envelope previous, Envelope task) {
        if (previous == null) {
            first = task.next;
        } else {
            previous.next = task.next;
        }
        last = last == task ? previous : last;
        task.next = null;
        held--;
    }

    /** Adds held tasks that match to a list, until that has {@code limit}, and takes them out if asked to. */
    void collect(List<Runnable> tasks, Predicate<Runnable> filter, int limit, boolean takeOut) {
        for (Envelope previous = null, task = first, after; task != null && tasks.size() < limit; task = after) {
            after = task.next;
            if (filter.test(task) && tasks.add(task) && takeOut) {
                unlink(previous, task);
            } else {
                previous = task;
            }
        }
        if (ranked != null && !ranked.isEmpty() && tasks.size() < limit) {
            collectRanked(ranked, tasks, filter, limit, takeOut);
        }
    }

    private void collectRanked(
            PriorityQueue<LaneTicket> heap,
            List<Runnable> tasks,
            Predicate<Runnable> filter,
            int limit,
            boolean takeOut) {
        List<Runnable> found = new ArrayList<>();
        PriorityQueue<LaneTicket> rest = new PriorityQueue<>();
        for (LaneTicket ticket : heap) {
            if (tasks.size() + found.size() < limit && filter.test(ticket.task)) {
                found.add(ticket.task);
            } else if (takeOut) {
                rest.add(ticket);
            }
        }
        tasks.addAll(found);
        if (takeOut) {
            ranked = rest;
            held -= found.size();
        }
    }
}
