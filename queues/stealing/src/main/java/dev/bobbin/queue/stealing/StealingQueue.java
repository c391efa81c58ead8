package dev.bobbin.queue.stealing;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.spi.Backoff;
import dev.bobbin.spi.FifoQueue;
import dev.bobbin.spi.ShortLock;
import dev.bobbin.spi.TaskQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A queue of first-in-first-out lanes. A thread offers to its own lane and polls there first, so a worker that feeds itself
 * writes nothing that other workers write. A thread's id picks its lane, so the queue knows no thread and keeps none alive.
 *
 * <p>A task never moves between lanes, and a lane's counts of arrivals and departures only grow. The sums of those counts
 * answer for the whole queue without a shared counter. If all departures, read first, equal all arrivals, read second, then
 * the queue was empty between the readings. If arrivals, read first, exceed departures by the capacity, it was full.
 *
 * <p>The capacity is shared out among the lanes, and a lane that has used its share steals half of another's free room.
 *
 * <p>One call is not atomic: {@link #remove} may miss a task that is offered while it runs, yet find a later one.
 */
final class StealingQueue implements TaskQueue {
    /** One poll in this many looks for a neglected lane, so that workers who feed themselves starve nobody. */
    private static final int TURN = 32;

    private static final int SIZE_ATTEMPTS = 4;

    static {
        // Has this bundle's loader look up all that a poll uses, which it could not on a full heap.
        new StealingQueue(1, 1).poll();
    }

    private final int capacity;
    private final Lane[] lanes;
    private final ShortLock opening = new ShortLock();

    /** The lanes that were ever offered to, so that a search costs no more than there are submitters. It only grows. */
    private volatile Lane[] open = {};

    /** The number of lanes is a power of two. */
    StealingQueue(int capacity, int laneCount) {
        this.capacity = capacity;
        lanes = new Lane[laneCount];
        for (int number = 0; number < laneCount; number++) {
            lanes[number] = new Lane(number);
        }
    }

    private Lane ownLane() {
        return lanes[(int) Thread.currentThread().getId() & (lanes.length - 1)];
    }

    @Override
    public boolean offer(Runnable task) {
        Lane own = ownLane();
        if (!own.open) {
            open(own);
        }
        if (capacity == Integer.MAX_VALUE) {
            return own.tasks.offer(task);
        }
        if (!own.takeRoom() && !stealRoom(own)) {
            return false;
        }
        try {
            return own.tasks.offer(task);
        } catch (Throwable failure) {
            own.giveRoom(1);
            throw failure;
        }
    }

    private void open(Lane lane) {
        opening.lock();
        try {
            if (!lane.open) {
                append(lane);
            }
        } finally {
            opening.unlock();
        }
    }

    @GuardedBy("opening")
    private void append(Lane lane) {
        Lane[] more = Arrays.copyOf(open, open.length + 1);
        more[open.length] = lane;
        lane.giveRoom(more.length == 1 ? capacity : 0);
        open = more;
        lane.open = true;
    }

    /** Finds room for one task, and some more for the lane to keep. Returns false only if the queue is full. */
    private boolean stealRoom(Lane own) {
        for (int attempt = 0; ; attempt++) {
            Lane[] others = open;
            int start = startOfSearch(own, others);
            for (int i = 0; i < others.length; i++) {
                long room = others[(start + i) % others.length].takeHalfOfRoom();
                if (room > 0) {
                    own.giveRoom(room - 1);
                    return true;
                }
            }
            long arrived = arrivals();
            if (arrived - departures() >= capacity) {
                return false;
            }
            // Some room is in the hands of an offer that has not finished.
            Backoff.awaitPeer(attempt);
        }
    }

    @Override
    public @Nullable Runnable poll() {
        Lane own = ownLane();
        Runnable task = ++own.polls % TURN == 0 ? visit(own) : null;
        if (task == null && own.leftToSteal > 0) {
            task = pollVictim(own);
            own.leftToSteal = task == null ? 0 : own.leftToSteal - 1;
        }
        if (task == null) {
            task = own.tasks.poll();
        }
        return task != null ? task : steal(own);
    }

    private @Nullable Runnable pollVictim(Lane own) {
        Lane[] others = open;
        return others.length == 0 ? null : others[startOfSearch(own, others)].tasks.poll();
    }

    /** Serves the next lane in turn that has a task, unless a lane comes first whose own threads are polling it. */
    private @Nullable Runnable visit(Lane own) {
        Lane[] others = open;
        for (int left = others.length; left > 0; left--) {
            Lane lane = others[(int) (++own.visited % others.length)];
            if (lane == own) {
                continue;
            }
            if (lane.wasPolledSinceLastVisit()) {
                // Taking its task would cost both threads their cache lines, and help nobody.
                return null;
            }
            Runnable task = lane.tasks.poll();
            if (task != null) {
                return task;
            }
        }
        return null;
    }

    /**
     * Finds a victim, starting with the last one. The thief's next polls take half of that lane, one by one, so that both
     * then have work for long; on a tree of tasks that saves a third of the time. The search goes round again only if
     * tasks came and went meanwhile.
     */
    private @Nullable Runnable steal(Lane own) {
        do {
            Lane[] others = open;
            int at = startOfSearch(own, others);
            for (int left = others.length; left > 0; left--) {
                Runnable task = others[at].tasks.poll();
                if (task != null) {
                    own.victim = at;
                    own.leftToSteal = others[at].tasks.size() / 2;
                    return task;
                }
                at = at + 1 == others.length ? 0 : at + 1;
            }
        } while (!isEmpty());
        return null;
    }

    private static int startOfSearch(Lane own, Lane[] others) {
        int victim = (int) own.victim & Integer.MAX_VALUE;
        return victim < others.length || others.length == 0 ? victim : victim % others.length;
    }

    private long arrivals() {
        long sum = 0;
        for (Lane lane : open) {
            sum += lane.tasks.arrivals();
        }
        return sum;
    }

    private long departures() {
        long sum = 0;
        for (Lane lane : open) {
            sum += lane.tasks.departures();
        }
        return sum;
    }

    /** If the sums differ, a task was stored or came or went during the call, so at some instant there was one. */
    @Override
    public boolean isEmpty() {
        long left = departures();
        return left == arrivals();
    }

    /** Exact unless tasks leave during every attempt, and then low by those that left meanwhile. */
    @Override
    public int size() {
        long size = 0;
        for (int attempt = 0; attempt < SIZE_ATTEMPTS; attempt++) {
            long left = departures();
            long arrived = arrivals();
            long leftAfter = departures();
            size = arrived - leftAfter;
            // The sum of arrivals grows in steps of one, so whatever was read is its value at some instant.
            if (left == leftAfter) {
                break;
            }
        }
        return size <= 0 ? 0 : size < capacity ? (int) size : capacity;
    }

    @Override
    public List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        List<FifoQueue> all = new ArrayList<>();
        for (Lane lane : open) {
            all.add(lane.tasks);
        }
        return FifoQueue.removeFrom(all, filter, limit);
    }

    /** The victim is the oldest task of the longest lane, so that a flood pays for itself. */
    @Override
    public @Nullable Runnable evict(Runnable newcomer, Predicate<Runnable> evictable) {
        List<FifoQueue> untried = new ArrayList<>();
        for (Lane lane : open) {
            untried.add(lane.tasks);
        }
        Runnable victim = null;
        while (victim == null && !untried.isEmpty()) {
            victim = untried.remove(indexOfLongest(untried)).evict(newcomer, evictable);
        }
        return victim;
    }

    private static int indexOfLongest(List<FifoQueue> queues) {
        int longest = 0;
        int most = -1;
        for (int at = 0; at < queues.size(); at++) {
            int size = queues.get(at).size();
            if (size > most) {
                longest = at;
                most = size;
            }
        }
        return longest;
    }

    /** Each lane's first task, then each one's second, and so on. */
    @Override
    public List<Runnable> snapshot(int limit) {
        List<List<Runnable>> each = new ArrayList<>();
        for (Lane lane : open) {
            each.add(lane.tasks.snapshot(limit));
        }
        List<Runnable> first = new ArrayList<>();
        for (int round = 0; !each.isEmpty() && first.size() < limit; round++) {
            for (int at = 0; at < each.size() && first.size() < limit; ) {
                if (round < each.get(at).size()) {
                    first.add(each.get(at++).get(round));
                } else {
                    each.remove(at);
                }
            }
        }
        return first;
    }

    @Override
    public int capacity() {
        return capacity;
    }
}
