package dev.bobbin.executor;

import dev.bobbin.api.RunState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each key's tasks in order. One task of a key has the <em>turn</em>, and goes through the pool like any other.
 * The rest follow in the key's lane, where they take up the queue's capacity but no thread. A lane exists only while
 * some task has its turn.
 */
final class KeyLanes {
    /** The count of free places is padded, as submitters write it and workers read what lies around it. */
    private static final int MIDDLE = 16;

    private final Engine engine;
    private volatile @Nullable Registry registry;

    private record Registry(ConcurrentHashMap<Object, Lane> lanes, Tally followers, AtomicLongArray freePlaces) {}

    /** One key's followers. All fields are guarded by the lane's lock. */
    static final class Lane extends ShortLock {
        private final Object key;
        private @Nullable ArrayDeque<Envelope> followers;
        private boolean closed;

        private Lane(Object key) {
            this.key = key;
        }
    }

    KeyLanes(Engine engine) {
        this.engine = engine;
    }

    private Registry registry() {
        Registry current = registry;
        return current != null ? current : engine.locked(this::createRegistry);
    }

    private Registry createRegistry() {
        Registry current = registry;
        if (current == null) {
            current = new Registry(new ConcurrentHashMap<>(), new Tally(), new AtomicLongArray(2 * MIDDLE));
            registry = current;
            engine.admission.refresh();
        }
        return current;
    }

    long waiting() {
        Registry current = registry;
        return current == null ? 0 : current.followers.inside();
    }

    /** Whether followers may be using capacity that the queue knows nothing about. */
    boolean takeRoom() {
        return registry != null && engine.backlog.capacity() != Integer.MAX_VALUE;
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
        Registry current = registry();
        if (capacity == Integer.MAX_VALUE || current.freePlaces.decrementAndGet(MIDDLE) >= 0) {
            return true;
        }
        long free = capacity - waiting() - engine.backlog.size();
        current.freePlaces.set(MIDDLE, free - 1);
        return free > 0;
    }

    /** Called when tasks entered the backlog unasked, or its capacity changed. */
    void recountRoom() {
        Registry current = registry;
        if (current != null) {
            current.freePlaces.set(MIDDLE, 0);
        }
    }

    boolean tryAdmit(Envelope task) {
        Registry current = registry();
        Object key = Objects.requireNonNull(task.terms.key);
        while (true) {
            Lane lane = current.lanes.get(key);
            if (lane == null) {
                if (tryTakeTurn(task)) {
                    return place(task);
                }
            } else if (!claimRoom() && !(engine.admission.cancelled.makeRoomFor(task) && claimRoom())) {
                return false;
            } else if (follow(lane, task, current)) {
                return true;
            }
        }
    }

    /** Gives the task its key's turn, if no other task has it. */
    boolean tryTakeTurn(Envelope task) {
        Lane lane = new Lane(Objects.requireNonNull(task.terms.key));
        boolean taken = registry().lanes.putIfAbsent(lane.key, lane) == null;
        task.lane = taken ? lane : null;
        return taken;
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

    private boolean follow(Lane lane, Envelope task, Registry current) {
        lane.lock();
        try {
            if (!lane.closed) {
                // Counted before the state is read: whoever shuts down then sees the count, or sweeps this lane.
                current.followers.in();
                if (!engine.lifecycle.isRunning()) {
                    current.followers.out();
                } else {
                    if (lane.followers == null) {
                        lane.followers = new ArrayDeque<>(4);
                    }
                    return lane.followers.add(task);
                }
            }
        } finally {
            lane.unlock();
        }
        engine.lifecycle.tryTerminate();
        engine.admission.requireOpen(task);
        current.lanes.remove(lane.key, lane);
        return false;
    }

    /** Ends a task's turn, and returns the follower whose turn it is now. The caller holds that one. */
    @Nullable
    Envelope passTurn(Envelope task) {
        Registry current = registry();
        Lane lane = Objects.requireNonNull(task.lane);
        task.lane = null;
        lane.lock();
        Envelope next = lane.followers == null ? null : lane.followers.poll();
        lane.closed = next == null;
        lane.unlock();
        if (next == null) {
            current.lanes.remove(lane.key, lane);
            // A blocked submitter takes and ends a turn at every attempt, and must not wake itself with that.
            engine.blocked.signalOthers();
        } else {
            current.followers.out();
            next.lane = lane;
        }
        return next;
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
        Registry current = registry;
        List<Runnable> removed = new ArrayList<>();
        for (Lane lane : current == null ? List.<Lane>of() : current.lanes.values()) {
            lane.lock();
            try {
                if (lane.followers != null) {
                    lane.followers.removeIf(task -> removed.size() < limit && filter.test(task) && removed.add(task));
                }
            } finally {
                lane.unlock();
            }
        }
        removed.forEach(task -> registry().followers.out());
        return removed;
    }
}
