package dev.bobbin.executor;

import dev.bobbin.api.RunState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each key's tasks in order. One task of a key has the <em>turn</em>, and goes through the pool like any other.
 * The rest follow in the key's lane, where they take up the queue's capacity but no thread. A lane exists only while
 * some task has its turn.
 *
 * <p>One short lock guards all lanes. Finer locks would let submitters and workers overlap, but they would then trade
 * several cache lines for each task, which costs more than taking turns.
 */
final class KeyLanes {
    private static final int SMALL_TABLE = 1 << 14;

    private final Engine engine;
    private final ShortLock guard = new ShortLock();
    private final AtomicLong claims = new AtomicLong();

    /** The claims below this number are known to fit. A late write can only make it too low. */
    private volatile long claimsThatFit;

    private volatile boolean used;

    // Guarded by guard.
    private Map<Object, Lane> lanes = new HashMap<>();
    private int mostLanes;
    private long followers;

    /** One key's followers. It stands for the key in the table, and so is found again even if the key changes. */
    static final class Lane {
        private final Object key;
        private final int hash;
        private @Nullable ArrayDeque<Envelope> followers;

        private Lane(Envelope task) {
            key = Objects.requireNonNull(task.terms.key);
            hash = key.hashCode();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Lane lane && (key == lane.key || key.equals(lane.key));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    KeyLanes(Engine engine) {
        this.engine = engine;
    }

    long waiting() {
        if (!used) {
            return 0;
        }
        guard.lock();
        long count = followers;
        guard.unlock();
        return count;
    }

    /** Whether followers may be using capacity that the queue knows nothing about. */
    boolean takeRoom() {
        return used && engine.backlog.capacity() != Integer.MAX_VALUE;
    }

    /** Whether the followers leave room for one more task in the queue. */
    boolean leaveRoom() {
        return !takeRoom() || claimRoom() || waiting() == 0;
    }

    /**
     * Counting the waiting tasks reads what workers write, so the places found free are used up before the next count.
     * Submitters that race for the last ones may each get one.
     */
    private boolean claimRoom() {
        int capacity = engine.backlog.capacity();
        if (capacity == Integer.MAX_VALUE) {
            return true;
        }
        long claim = claims.getAndIncrement();
        if (claim < claimsThatFit) {
            return true;
        }
        long free = freePlaces();
        claimsThatFit = claim + free;
        return free > 0;
    }

    private long freePlaces() {
        if (engine.backlog.storesNothing()) {
            // Such a pool would have given each follower a thread, so the threads that it may still start are the room.
            return engine.wiring.max - waiting() - engine.workers.count();
        }
        return engine.backlog.capacity() - waiting() - engine.backlog.size();
    }

    /** Whether more tasks wait than the capacity allows, as they do after it was lowered. */
    boolean overfill() {
        return takeRoom() && waiting() > 0 && freePlaces() < 0;
    }

    /** Called when tasks entered the backlog unasked, or its capacity changed. */
    void recountRoom() {
        claimsThatFit = 0;
    }

    boolean tryAdmit(Envelope task) {
        if (!used) {
            engine.locked(() -> {
                used = true;
                engine.admission.refresh();
            });
        }
        Joined joined = join(task, claimRoom());
        if (joined == Joined.NOT && engine.admission.cancelled.makeRoomFor(task)) {
            joined = join(task, claimRoom());
        }
        if (joined == Joined.NOT) {
            engine.admission.requireOpen(task);
        }
        return joined == Joined.WITH_THE_TURN ? place(task) : joined == Joined.AS_A_FOLLOWER;
    }

    /** Gives the task its key's turn, if no other task has it. */
    boolean tryTakeTurn(Envelope task) {
        return join(task, false) == Joined.WITH_THE_TURN;
    }

    private enum Joined {
        WITH_THE_TURN,
        AS_A_FOLLOWER,
        NOT
    }

    private Joined join(Envelope task, boolean mayFollow) {
        Lane fresh = new Lane(task);
        guard.lock();
        try {
            Lane lane = lanes.putIfAbsent(fresh, fresh);
            if (lane == null) {
                mostLanes = Math.max(mostLanes, lanes.size());
                task.lane = fresh;
                return Joined.WITH_THE_TURN;
            }
            // Whoever shuts the pool down takes the guard afterwards, and so finds every follower that got in.
            if (!mayFollow || !engine.lifecycle.isRunning()) {
                return Joined.NOT;
            }
            if (lane.followers == null) {
                lane.followers = new ArrayDeque<>(4);
            }
            lane.followers.add(task);
            followers++;
            return Joined.AS_A_FOLLOWER;
        } finally {
            guard.unlock();
        }
    }

    private boolean place(Envelope task) {
        boolean placed = false;
        try {
            placed = engine.admission.tryPlace(task);
            return placed;
        } finally {
            if (!placed) {
                giveUpTurn(task);
            }
        }
    }

    /** Ends a task's turn, and returns the follower whose turn it is now. The caller holds that one. */
    @Nullable
    Envelope passTurn(Envelope task) {
        Lane lane = Objects.requireNonNull(task.lane);
        task.lane = null;
        guard.lock();
        try {
            Envelope next = lane.followers == null ? null : lane.followers.poll();
            if (next != null) {
                followers--;
                next.lane = lane;
                return next;
            }
            close(lane);
        } finally {
            guard.unlock();
        }
        // A blocked submitter takes and ends a turn at every attempt, and must not wake itself with that.
        engine.blocked.signalOthers();
        return null;
    }

    private void close(Lane lane) {
        lanes.remove(lane);
        // A hash table never shrinks by itself.
        if (mostLanes > SMALL_TABLE && lanes.size() < mostLanes / 16) {
            lanes = new HashMap<>(lanes);
            mostLanes = lanes.size();
        }
    }

    /** Ends the turn of a task that no worker ran, if it has the turn. */
    void giveUpTurn(Envelope task) {
        if (task.lane != null) {
            // Under the pool's lock, so that shutdown finds the follower in the lane or in the backlog.
            engine.locked(() -> {
                Envelope next = passTurn(task);
                if (next != null) {
                    engine.backlog.force(List.of(next));
                }
            });
            engine.attendToBacklog();
        }
    }

    /** Sends a follower to the back of the queue. Returns false if the pool has stopped, and the worker must run it. */
    boolean requeue(Envelope follower) {
        boolean queued = engine.locked(() -> {
            boolean open = !engine.lifecycle.isAtLeast(RunState.STOP);
            if (open) {
                engine.backlog.force(List.of(follower));
            }
            return open;
        });
        engine.attendToBacklog();
        return queued;
    }

    List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        List<Runnable> removed = new ArrayList<>();
        guard.lock();
        try {
            for (Lane lane : lanes.values()) {
                if (lane.followers != null) {
                    lane.followers.removeIf(task -> removed.size() < limit && filter.test(task) && removed.add(task));
                }
            }
        } finally {
            followers -= removed.size();
            guard.unlock();
        }
        return removed;
    }
}
