package dev.bobbin.queue.stealing;

import dev.bobbin.spi.FifoQueue;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * The tasks that some threads have offered, and those threads' share of the queue's capacity.
 *
 * <p>The lane's free room is its balance plus its departures. An offer lowers the balance, and a poll gives room back just
 * by taking a task, so it writes no counter. Departures only grow, so an old reading of them errs on the safe side.
 */
final class Lane {
    private static final AtomicLongFieldUpdater<Lane> BALANCE =
            AtomicLongFieldUpdater.newUpdater(Lane.class, "balance");
    private static final AtomicLongFieldUpdater<Lane> KNOWN_DEPARTURES =
            AtomicLongFieldUpdater.newUpdater(Lane.class, "knownDepartures");

    final FifoQueue tasks = new FifoQueue(Integer.MAX_VALUE);

    /** Whether it is among the lanes that are searched. It is, from before its first task. */
    volatile boolean open;

    // The JVM keeps longs in their order, so this padding spares thieves the line that the lane's own threads write.
    long a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, aa, ab, ac, ad, ae;
    private volatile long balance;
    private volatile long knownDepartures;

    // Only hints, so threads that share the lane may race for them.
    long polls;
    long victim;
    long leftToSteal;
    long visited;
    private long pollsAtLastVisit;

    long b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, ba, bb, bc, bd, be;

    /** Each lane starts stealing at another place, so that thieves do not crowd. */
    Lane(int number) {
        victim = number;
        visited = number;
    }

    boolean wasPolledSinceLastVisit() {
        long now = polls;
        if (now == pollsAtLastVisit) {
            return false;
        }
        pollsAtLastVisit = now;
        return true;
    }

    /** Takes the room for one task, if the lane has any. */
    boolean takeRoom() {
        for (long seen = balance; ; seen = balance) {
            if (seen + knownDepartures <= 0 && freeRoom(seen) <= 0) {
                return false;
            }
            if (BALANCE.compareAndSet(this, seen, seen - 1)) {
                return true;
            }
        }
    }

    /** Takes the larger half of the lane's free room, and returns how much that was. */
    long takeHalfOfRoom() {
        for (long seen = balance; ; seen = balance) {
            long half = (freeRoom(seen) + 1) / 2;
            if (half <= 0) {
                return 0;
            }
            if (BALANCE.compareAndSet(this, seen, seen - half)) {
                return half;
            }
        }
    }

    void giveRoom(long room) {
        BALANCE.addAndGet(this, room);
    }

    private long freeRoom(long seenBalance) {
        long departures = tasks.departures();
        if (departures != knownDepartures) {
            KNOWN_DEPARTURES.lazySet(this, departures);
        }
        return seenBalance + departures;
    }
}
