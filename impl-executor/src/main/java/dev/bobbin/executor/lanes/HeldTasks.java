package dev.bobbin.executor.lanes;

import dev.bobbin.executor.task.Envelope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tasks that lanes hold back. It counts them, and keeps a list of the lanes that hold any. Not thread-safe. */
final class HeldTasks {
    /** Looking at every lane for the oldest task would cost more than the eviction is worth. */
    private static final int LANES_SEARCHED = 16;

    /** The lanes that hold tasks, in the order in which they began to. */
    private @Nullable Lane firstLane;

    private @Nullable Lane lastLane;
    private int size;
    private long arrivals;

    int size() {
        return size;
    }

    void add(Lane lane, LaneTicket ticket, boolean byPriority) {
        int before = lane.held();
        if (byPriority && ticket.task.terms().priority != 0) {
            ticket.arrival = arrivals++;
            lane.addRanked(ticket);
        } else if (ticket.task.keepsItsPlace()) {
            lane.addTimer(ticket.task);
        } else {
            lane.addLast(ticket.task);
        }
        update(lane, before);
    }

    void addFirst(Lane lane, Envelope task) {
        lane.addFirst(task);
        update(lane, lane.held() - 1);
    }

    Envelope poll(Lane lane) {
        Envelope task = lane.poll();
        update(lane, lane.held() + 1);
        return task;
    }

    boolean remove(Lane lane, Envelope task) {
        List<Runnable> found = new ArrayList<>(1);
        collect(lane, found, other -> other == task, 1, true);
        if (lane.held() > 0) {
            // Its oldest task is now younger, so other lanes should be searched first.
            unlink(lane);
            link(lane);
        }
        return !found.isEmpty();
    }

    /** As {@link Lane#collect}, over all lanes. A task that waits for its owner comes before those behind it on its key. */
    void collect(List<Runnable> tasks, Predicate<Runnable> filter, int limit, boolean takeOut) {
        for (int pass = 0; pass < 2; pass++) {
            for (Lane lane = firstLane, next; lane != null && tasks.size() < limit; lane = next) {
                next = lane.nextHolding;
                if ((lane.holder == null) == (pass == 0)) {
                    collect(lane, tasks, filter, limit, takeOut);
                }
            }
        }
    }

    private void collect(Lane lane, List<Runnable> tasks, Predicate<Runnable> filter, int limit, boolean takeOut) {
        int before = lane.held();
        try {
            lane.collect(tasks, filter, limit, takeOut);
        } finally {
            update(lane, before);
        }
    }

    /** Returns the oldest task that matches, in the given lanes and in those that have held tasks for longest. */
    @Nullable
    Envelope oldest(Predicate<Runnable> filter, @Nullable Lane one, @Nullable Lane other) {
        List<Runnable> candidates = new ArrayList<>();
        addFirstMatch(one, filter, candidates);
        addFirstMatch(other, filter, candidates);
        Lane lane = firstLane;
        for (int searched = 0; lane != null && searched < LANES_SEARCHED; searched++, lane = lane.nextHolding) {
            addFirstMatch(lane, filter, candidates);
        }
        return (Envelope) candidates.stream()
                .min(Comparator.comparingLong(Envelope::waitingSince))
                .orElse(null);
    }

    private static void addFirstMatch(@Nullable Lane lane, Predicate<Runnable> filter, List<Runnable> candidates) {
        if (lane != null) {
            lane.collect(candidates, filter, candidates.size() + 1, false);
        }
    }

    private void update(Lane lane, int heldBefore) {
        size += lane.held() - heldBefore;
        if (heldBefore == 0 && lane.held() > 0) {
            link(lane);
        } else if (heldBefore > 0 && lane.held() == 0) {
            unlink(lane);
        }
    }

    private void link(Lane lane) {
        lane.previousHolding = lastLane;
        if (lastLane == null) {
            firstLane = lane;
        } else {
            lastLane.nextHolding = lane;
        }
        lastLane = lane;
    }

    private void unlink(Lane lane) {
        if (lane.previousHolding == null) {
            firstLane = lane.nextHolding;
        } else {
            lane.previousHolding.nextHolding = lane.nextHolding;
        }
        if (lane.nextHolding == null) {
            lastLane = lane.previousHolding;
        } else {
            lane.nextHolding.previousHolding = lane.previousHolding;
        }
        lane.previousHolding = null;
        lane.nextHolding = null;
    }
}
