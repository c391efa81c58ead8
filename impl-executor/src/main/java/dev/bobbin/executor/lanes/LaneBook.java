package dev.bobbin.executor.lanes;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.task.Envelope;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Moves tickets from stage to stage, and keeps the lanes' counts in step. It knows no pool and takes no lock. Only
 * {@link #joinKey} and {@link #joinOwner} need memory, so a task that was accepted can always be moved on.
 */
final class LaneBook {
    final LaneTable keys = new LaneTable();
    final LaneTable owners = new LaneTable();
    final HeldTasks held = new HeldTasks();

    /** Whether an owner's held tasks go in by priority. */
    boolean byPriority;

    /** The key that holds the most tasks and the owner that has the most, as of their last additions. */
    private @Nullable Lane busiestKey;

    private @Nullable Lane busiestOwner;

    /** The tasks that have been admitted since the last {@link #takeAdmitted}. */
    private @Nullable Envelope firstAdmitted;

    private @Nullable Envelope lastAdmitted;

    void joinKey(LaneTicket ticket, Object key, int hash) {
        Lane lane = keys.obtain(key, hash);
        lane.members++;
        ticket.key = lane;
    }

    /** Puts a ticket into its owner's counts, at whatever stage it is. */
    void joinOwner(LaneTicket ticket, PoolConfig config) {
        Lane lane = ownerOf(ticket, config);
        if (ticket.stage == LaneTicket.Stage.HELD_FOR_KEY || ticket.stage == LaneTicket.Stage.ADMITTED) {
            accept(lane);
        }
        if (ticket.stage == LaneTicket.Stage.ADMITTED) {
            lane.admitted++;
            ticket.allowStart();
        }
    }

    private Lane ownerOf(LaneTicket ticket, PoolConfig config) {
        String name = ticket.task.terms().owner;
        Lane lane = owners.obtain(name, name.hashCode());
        if (lane.members++ == 0) {
            setLimits(lane, config);
        }
        ticket.owner = lane;
        return lane;
    }

    /** Counts a task that a worker has taken, and whose owner has not been asked yet. Returns false if it is held instead. */
    boolean startOrHold(LaneTicket ticket, PoolConfig config) {
        Lane owner = ownerOf(ticket, config);
        accept(owner);
        if (!owner.isOpen()) {
            ticket.queued = true;
            return askOwner(ticket);
        }
        ticket.stage = LaneTicket.Stage.ADMITTED;
        owner.admitted++;
        ticket.startAtOnce(owner);
        return true;
    }

    private static void setLimits(Lane owner, PoolConfig config) {
        owner.limit = config.ownerMaxThreads((String) owner.name);
        owner.maxQueued = config.ownerMaxQueued((String) owner.name);
    }

    /** Gives every owner its new limits, and admits the tasks that now fit. Returns those that are over their limit. */
    Map<Lane, Integer> applyLimits(PoolConfig config) {
        Map<Lane, Integer> over = new HashMap<>();
        owners.forEach(owner -> {
            setLimits(owner, config);
            admitHeld(owner);
            if (owner.admitted > owner.limit) {
                over.put(owner, owner.limit - owner.running());
            }
        });
        return over;
    }

    private void accept(Lane owner) {
        if (++owner.accepted > (busiestOwner == null ? 1 : busiestOwner.accepted)) {
            busiestOwner = owner;
        }
    }

    /** Takes an accepted task as far as its lanes allow, and returns whether both have let it in. */
    boolean enter(LaneTicket ticket) {
        if (ticket.owner != null) {
            accept(ticket.owner);
        }
        Lane key = ticket.key;
        if (key == null) {
            return askOwner(ticket);
        }
        if (key.isOpen()) {
            takeTurn(key, ticket);
            return askOwner(ticket);
        }
        ticket.stage = LaneTicket.Stage.HELD_FOR_KEY;
        held.add(key, ticket, false);
        if (busiestKey != key && key.held() > (busiestKey == null ? 0 : busiestKey.held())) {
            busiestKey = key;
        }
        return false;
    }

    /** Gives a task its key's turn, whose lane must be open. */
    void takeTurn(Lane key, LaneTicket ticket) {
        key.admitted = 1;
        key.holder = ticket.task;
        ticket.stage = LaneTicket.Stage.TURN_ONLY;
    }

    private boolean askOwner(LaneTicket ticket) {
        Lane owner = ticket.owner;
        if (owner != null && !owner.isOpen()) {
            ticket.stage = LaneTicket.Stage.HELD_FOR_OWNER;
            held.add(owner, ticket, byPriority);
            return false;
        }
        admit(ticket);
        return true;
    }

    private static void admit(LaneTicket ticket) {
        ticket.stage = LaneTicket.Stage.ADMITTED;
        if (ticket.owner != null) {
            ticket.owner.admitted++;
            ticket.allowStart();
        }
    }

    /** Lets a timer that has run stay admitted for its next run, unless a held task came before that was due. */
    boolean renew(LaneTicket ticket) {
        long due = ticket.task.dueAt();
        Lane owner = ticket.owner;
        if (ticket.stage != LaneTicket.Stage.ADMITTED
                || (ticket.key != null && ticket.key.holdsTaskFromBefore(due))
                || (owner != null && owner.holdsTaskFromBefore(due))) {
            return false;
        }
        if (owner != null) {
            ticket.stop(owner);
            ticket.allowStart();
        }
        return true;
    }

    /** Takes back the owner's consent from a task that has not started, and holds it ahead of the owner's others. */
    void holdAgain(LaneTicket ticket, Lane owner) {
        ticket.stop(owner);
        owner.admitted--;
        ticket.stage = LaneTicket.Stage.HELD_FOR_OWNER;
        held.addFirst(owner, ticket.task);
        admitHeld(owner);
    }

    /** Notes that a task was taken out of {@link #held}. It keeps its key's turn, if it has that. */
    void withdrawn(LaneTicket ticket) {
        boolean hasTurn = ticket.stage == LaneTicket.Stage.HELD_FOR_OWNER;
        ticket.stage = hasTurn ? LaneTicket.Stage.TURN_ONLY : LaneTicket.Stage.OUTSIDE;
        if (ticket.owner != null) {
            ticket.owner.accepted--;
        }
    }

    /** Takes back what a task was given, and admits the tasks that can go in for it. It must not be held. */
    void exit(LaneTicket ticket) {
        LaneTicket.Stage stage = ticket.stage;
        if (stage != LaneTicket.Stage.ADMITTED && stage != LaneTicket.Stage.TURN_ONLY) {
            return;
        }
        ticket.stage = LaneTicket.Stage.OUTSIDE;
        ticket.queued = false;
        Lane owner = ticket.owner;
        if (owner != null && stage == LaneTicket.Stage.ADMITTED) {
            ticket.stop(owner);
            owner.admitted--;
            owner.accepted--;
            admitHeld(owner);
        }
        Lane key = ticket.key;
        if (key != null && key.held() == 0) {
            key.admitted = 0;
            key.holder = null;
        } else if (key != null) {
            LaneTicket next = LaneTicket.of(held.poll(key));
            takeTurn(key, next);
            if (askOwner(next)) {
                addAdmitted(next.task);
            }
        }
    }

    private void admitHeld(Lane owner) {
        while (owner.admitted < owner.limit && owner.held() > 0) {
            Envelope task = held.poll(owner);
            admit(LaneTicket.of(task));
            addAdmitted(task);
        }
    }

    private void addAdmitted(Envelope task) {
        if (lastAdmitted == null) {
            firstAdmitted = task;
        } else {
            lastAdmitted.next = task;
        }
        lastAdmitted = task;
    }

    /** Returns the held tasks that have been let in, linked through {@link Envelope#next}. The caller holds them now. */
    @Nullable
    Envelope takeAdmitted() {
        Envelope tasks = firstAdmitted;
        firstAdmitted = null;
        lastAdmitted = null;
        return tasks;
    }

    /** Ends a ticket that is outside, and with it the lanes that no other task belongs to. */
    void release(LaneTicket ticket) {
        if (ticket.stage != LaneTicket.Stage.OUTSIDE) {
            return;
        }
        ticket.stage = LaneTicket.Stage.RELEASED;
        if (ticket.key != null && --ticket.key.members == 0) {
            keys.remove(ticket.key);
            busiestKey = busiestKey == ticket.key ? null : busiestKey;
        }
        if (ticket.owner != null && --ticket.owner.members == 0) {
            owners.remove(ticket.owner);
            busiestOwner = busiestOwner == ticket.owner ? null : busiestOwner;
        }
    }

    /** Returns how many tasks beyond {@code share} wait for the busiest key, unless that is this one. */
    int keySurplus(@Nullable Lane key, int share) {
        Lane lane = busiestKey;
        return lane == null || lane.held() <= share || lane == key ? 0 : lane.held() - share;
    }

    /** Returns how many tasks beyond {@code share} the busiest owner has waiting, unless that is this one. */
    int ownerSurplus(String owner, int share) {
        Lane lane = busiestOwner;
        return lane == null || lane.name.equals(owner) ? 0 : Math.max(0, lane.accepted - lane.running() - share);
    }
}
