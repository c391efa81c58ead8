package dev.bobbin.queue.fair;

import dev.bobbin.spi.LockedQueue;
import dev.bobbin.spi.SlidingList;
import dev.bobbin.spi.Tasks;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a lane for each owner that has tasks waiting, and serves the one whose owner holds the fewest threads. The lanes
 * stand in a ring, and one that is served goes to the back, so equals take turns.
 *
 * <p>One owner alone may fill the capacity. To let a second one in, something must give, and an accepted task may not:
 * so an owner below its equal share is admitted <em>beyond</em> the capacity, while those above theirs are refused until
 * the total is back under it. The total stays within twice the capacity, plus the first tasks of some more owners.
 */
final class FairQueue extends LockedQueue {
    /** Owners may be made up by the request, so even their first tasks need a bound. */
    private static final int EXTRA_OWNERS = 1024;

    private static final int SMALL_MAP = 64;

    /** Serves again whenever the queue runs empty: a map never shrinks, and a poll may not allocate a new one. */
    private final Map<String, Lane> smallMap = new HashMap<>();

    private Map<String, Lane> lanes = smallMap;
    private int mostLanes;

    /** The ring's fixed point, and no owner's lane. The next to be served follows it, and none in the ring is empty. */
    private final Lane ring = new Lane("");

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
        if (lane == null || lane.tasks.isEmpty()) {
            return size < 2L * capacity + EXTRA_OWNERS && open(owner, task);
        }
        if (lane.vacated == 0 && size >= capacity && !isOwedRoom(lane, size)) {
            return false;
        }
        lane.tasks.add(task);
        if (lane.vacated > 0) {
            lane.vacated--;
        }
        return true;
    }

    private boolean isOwedRoom(Lane lane, int size) {
        return lane.tasks.size() < capacity / lanes.size() && size < 2L * capacity;
    }

    /** A put that fails may leave the lane in the map, empty and outside the ring, where it counts as absent. */
    private boolean open(String owner, Runnable task) {
        fitMap();
        Lane lane = new Lane(owner);
        lanes.put(owner, lane);
        lane.tasks.add(task);
        lane.joinBefore(ring);
        return true;
    }

    private void fitMap() {
        int count = lanes.size();
        if (lanes == smallMap ? count >= SMALL_MAP : count < mostLanes / 8) {
            lanes = new HashMap<>(lanes);
            smallMap.clear();
            mostLanes = count;
        }
        mostLanes = Math.max(mostLanes, count);
    }

    private void close(Lane lane) {
        lane.leave();
        if (ring.next == ring && lanes != smallMap) {
            lanes = smallMap;
            return;
        }
        try {
            lanes.remove(lane.owner);
        } catch (OutOfMemoryError ignored) {
            // A map allocates here only among names whose hashes collide. The empty lane counts as absent.
        }
    }

    /** The search ends at the first owner without a thread, so it passes only owners that are running. */
    @Override
    protected Runnable take() {
        Lane best = ring.next;
        int fewest = best.next == ring ? 0 : best.threads();
        for (Lane lane = best.next; lane != ring && fewest > 0; lane = lane.next) {
            int threads = lane.threads();
            if (threads < fewest) {
                best = lane;
                fewest = threads;
            }
        }
        Runnable task = best.tasks.remove(0);
        if (best.tasks.isEmpty()) {
            close(best);
        } else if (best.next != ring) {
            best.leave();
            best.joinBefore(ring);
        }
        return task;
    }

    @Override
    protected Iterator<Runnable> tasks() {
        return new Rounds();
    }

    @Override
    protected void discard(BitSet positions) {
        Rounds rounds = new Rounds();
        for (int position = 0; position < positions.length(); position++) {
            Lane lane = rounds.nextLane();
            if (positions.get(position)) {
                lane.tasks.strike(lane.shown - 1);
            }
        }
        for (Lane lane = ring.next, following; lane != rounds.unvisited; lane = following) {
            following = lane.next;
            lane.tasks.closeGaps(lane.shown);
            if (lane.tasks.isEmpty()) {
                close(lane);
            }
        }
    }

    /** The victim is the newcomer's owner's oldest task, so that one owner's flood never costs another a task. */
    @Override
    protected @Nullable Runnable takeVictim(Runnable newcomer, Predicate<Runnable> evictable) {
        Lane lane = lanes.get(Tasks.owner(newcomer));
        for (int at = 0; lane != null && at < lane.tasks.size(); at++) {
            if (evictable.test(lane.tasks.get(at))) {
                Runnable victim = lane.tasks.remove(at);
                lane.vacated++;
                if (lane.tasks.isEmpty()) {
                    close(lane);
                }
                return victim;
            }
        }
        return null;
    }

    /** Each lane's first task, then each one's second, and so on. Its state is in the lanes, so it allocates nothing. */
    private final class Rounds implements Iterator<Runnable> {
        /** Where the first round goes on. */
        Lane unvisited = ring.next;

        /** The visited lanes that have more to show, chained by {@code later}. It is empty while its first is the ring. */
        private Lane first = ring;

        private Lane last = ring;

        @Override
        public boolean hasNext() {
            return unvisited != ring || first != ring;
        }

        @Override
        public Runnable next() {
            Lane lane = nextLane();
            return lane.tasks.get(lane.shown - 1);
        }

        Lane nextLane() {
            Lane lane = unvisited;
            if (lane != ring) {
                unvisited = lane.next;
                lane.shown = 0;
            } else {
                lane = first;
                first = lane == last ? ring : lane.later;
            }
            if (++lane.shown < lane.tasks.size()) {
                if (first == ring) {
                    first = lane;
                } else {
                    last.later = lane;
                }
                last = lane;
            }
            return lane;
        }
    }

    private static final class Lane {
        final String owner;
        final SlidingList<Runnable> tasks = new SlidingList<>();
        Lane previous = this;
        Lane next = this;

        /** Places freed by eviction. The newcomers get them even if the total is still beyond the capacity. */
        int vacated;

        // For Rounds.
        int shown;
        Lane later = this;

        Lane(String owner) {
            this.owner = owner;
        }

        int threads() {
            return Tasks.ownerThreads(tasks.get(0));
        }

        void joinBefore(Lane successor) {
            previous = successor.previous;
            next = successor;
            previous.next = this;
            successor.previous = this;
        }

        /** Drops its links too, since another lane's {@code later} may keep it alive. */
        void leave() {
            previous.next = next;
            next.previous = previous;
            previous = this;
            next = this;
            later = this;
        }
    }
}
