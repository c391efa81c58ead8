package dev.bobbin.queue.fair;

import dev.bobbin.spi.LockedQueue;
import dev.bobbin.spi.Tasks;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a lane for each owner that has tasks waiting, and serves the lanes in turn.
 *
 * <p>One owner alone may fill the capacity. To let a second one in, something must give, and an accepted task may not:
 * so an owner below its equal share is admitted <em>beyond</em> the capacity, while those above theirs are refused until
 * the total is back under it. The total stays within twice the capacity, plus one task for each owner.
 */
final class FairQueue extends LockedQueue {
    private final Map<String, Lane> lanes = new HashMap<>();

    /** The same lanes, the next to be served first. None is empty. */
    private final Queue<Lane> turns = new ArrayDeque<>();

    private final int capacity;

    FairQueue(int capacity) {
        this.capacity = capacity;
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public boolean sharesThreads() {
        return true;
    }

    @Override
    protected boolean store(Runnable task, int size) {
        String owner = Tasks.owner(task);
        Lane lane = lanes.get(owner);
        if (lane == null) {
            lane = new Lane(owner);
            lanes.put(owner, lane);
            turns.add(lane);
        } else if (lane.vacated > 0) {
            lane.vacated--;
        } else if (size >= capacity && !isOwedRoom(lane, size)) {
            return false;
        }
        return lane.tasks.add(task);
    }

    private boolean isOwedRoom(Lane lane, int size) {
        return lane.tasks.size() < capacity / turns.size() && size < 2L * capacity;
    }

    @Override
    protected Runnable take() {
        Lane lane = turns.remove();
        Runnable task = lane.tasks.remove();
        if (lane.tasks.isEmpty()) {
            lanes.remove(lane.owner);
        } else {
            turns.add(lane);
        }
        return task;
    }

    @Override
    protected Iterator<Runnable> tasks() {
        Queue<Iterator<Runnable>> cursors = new ArrayDeque<>();
        turns.forEach(lane -> cursors.add(lane.tasks.iterator()));
        return new Iterator<>() {
            private @Nullable Iterator<Runnable> last;

            @Override
            public boolean hasNext() {
                return !cursors.isEmpty();
            }

            @Override
            public Runnable next() {
                last = cursors.remove();
                Runnable task = last.next();
                if (last.hasNext()) {
                    cursors.add(last);
                }
                return task;
            }

            @Override
            public void remove() {
                Objects.requireNonNull(last).remove();
            }
        };
    }

    @Override
    protected void discard(BitSet positions) {
        super.discard(positions);
        dropEmptyLanes();
    }

    /** The victim is the newcomer's owner's oldest task, so that one owner's flood never costs another a task. */
    @Override
    protected @Nullable Runnable takeVictim(Runnable newcomer, Predicate<Runnable> evictable) {
        Lane lane = lanes.get(Tasks.owner(newcomer));
        if (lane == null) {
            return null;
        }
        for (Iterator<Runnable> tasks = lane.tasks.iterator(); tasks.hasNext(); ) {
            Runnable task = tasks.next();
            if (evictable.test(task)) {
                tasks.remove();
                lane.vacated++;
                if (lane.tasks.isEmpty()) {
                    dropEmptyLanes();
                }
                return task;
            }
        }
        return null;
    }

    private void dropEmptyLanes() {
        turns.removeIf(lane -> lane.tasks.isEmpty());
        lanes.values().removeIf(lane -> lane.tasks.isEmpty());
    }

    private static final class Lane {
        final String owner;

        @SuppressWarnings(
                "JdkObsolete") // It removes from the middle in constant time, and its memory follows its size.
        final Queue<Runnable> tasks = new LinkedList<>();

        /** Places freed by eviction. The newcomers get them even if the total is still beyond the capacity. */
        int vacated;

        Lane(String owner) {
            this.owner = owner;
        }
    }
}
