package dev.bobbin.spi;

import static dev.bobbin.spi.Segment.HELD;
import static dev.bobbin.spi.Segment.TAKEN;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A bounded first-in-first-out queue over a chain of arrays, to use as it is or as one lane of a larger queue.
 *
 * <p>Each slot is used once and goes from null to a task to {@code TAKEN}, so the chain always reads: taken slots,
 * tasks, empty slots. An offer or a poll is one compare-and-set on the slot itself. Nothing is claimed first and filled
 * later, so a thread that loses its processor holds nobody up. The head and tail positions are only hints: they never
 * run ahead of the truth, and whoever finds one behind scans forward.
 *
 * <p>{@link #remove} is the one operation that others wait for. It leaves no holes, so the size is tail minus head.
 */
public final class FifoQueue implements TaskQueue {
    private static final AtomicLongFieldUpdater<FifoQueue> HEAD =
            AtomicLongFieldUpdater.newUpdater(FifoQueue.class, "head");
    private static final AtomicLongFieldUpdater<FifoQueue> TAIL =
            AtomicLongFieldUpdater.newUpdater(FifoQueue.class, "tail");
    private static final AtomicReferenceFieldUpdater<FifoQueue, Segment> HEAD_SEGMENT =
            AtomicReferenceFieldUpdater.newUpdater(FifoQueue.class, Segment.class, "headSegment");
    private static final AtomicReferenceFieldUpdater<FifoQueue, Segment> TAIL_SEGMENT =
            AtomicReferenceFieldUpdater.newUpdater(FifoQueue.class, Segment.class, "tailSegment");

    private static final int FIRST_SEGMENT = 16;
    private static final int SIZE_ATTEMPTS = 4;

    static {
        Backoff.prepare();
    }

    // The JVM keeps longs in their order, so this padding gives consumers and producers cache lines of their own.
    long a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, aa, ab, ac, ad, ae;
    private volatile long head;
    long b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, ba, bb, bc, bd, be;
    private volatile long tail;

    /** Every position below this one is known to be within the capacity, which spares producers a look at the head. */
    private volatile long limit;

    long c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, ca, cb, cc, cd, ce;

    private final int capacity;
    private volatile Segment headSegment;
    private volatile Segment tailSegment;

    /** Makes a queue for exactly {@code capacity} tasks: 0 stores nothing, and {@link Integer#MAX_VALUE} is unbounded. */
    public FifoQueue(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("capacity=" + capacity + ": must not be negative");
        }
        this.capacity = capacity;
        Segment first = new Segment(0, FIRST_SEGMENT);
        headSegment = first;
        tailSegment = first;
    }

    @Override
    public boolean offer(Runnable task) {
        Segment segment = tailSegment;
        long position = tail;
        long offset = position - segment.base;
        if (offset >= 0 && offset < segment.slots.length && position < limit) {
            if (segment.replace((int) offset, null, task)) {
                TAIL.lazySet(this, position + 1);
                return true;
            }
            Backoff.afterCollision();
        }
        return capacity > 0 && offerAtTrueTail(task);
    }

    private boolean offerAtTrueTail(Runnable task) {
        while (true) {
            Segment segment = tailSegment;
            int offset = firstEmpty(segment);
            long position = segment.base + offset;
            if (offset == segment.slots.length) {
                passTail(segment);
            } else if (!fits(position)) {
                return false;
            } else if (segment.replace(offset, null, task)) {
                TAIL.lazySet(this, position + 1);
                return true;
            } else {
                Backoff.afterCollision();
            }
        }
    }

    private boolean fits(long position) {
        if (position < limit) {
            return true;
        }
        long end = departures() + capacity;
        if (position >= end) {
            return false;
        }
        limit = end;
        return true;
    }

    private void passTail(Segment full) {
        full.extend();
        TAIL_SEGMENT.compareAndSet(this, full, full.next);
    }

    @Override
    public @Nullable Runnable poll() {
        Segment segment = headSegment;
        long position = head;
        long offset = position - segment.base;
        if (offset >= 0 && offset < segment.slots.length) {
            Object item = segment.get((int) offset);
            if (item == null) {
                return null;
            }
            if (item != TAKEN && item != HELD && segment.replace((int) offset, item, TAKEN)) {
                hintHead(position + 1);
                return (Runnable) item;
            }
            Backoff.afterCollision();
        }
        return claimHead(null);
    }

    /** Takes the first task, or holds its slot for a removal. Returns null if there is none. */
    @Nullable
    Runnable claimHead(@Nullable Removal removal) {
        while (true) {
            Segment segment = headSegment;
            int offset = firstUntaken(segment);
            if (offset == segment.slots.length) {
                if (!passHead(segment)) {
                    return null;
                }
                continue;
            }
            Object item = segment.get(offset);
            if (item == null) {
                return null;
            }
            if (item != TAKEN && item != HELD && segment.replace(offset, item, removal == null ? TAKEN : HELD)) {
                if (removal == null) {
                    hintHead(segment.base + offset + 1);
                } else {
                    removal.holds(segment, offset, item);
                }
                return (Runnable) item;
            }
            Backoff.afterCollision();
        }
    }

    void hintHead(long position) {
        HEAD.lazySet(this, position);
    }

    /** Moves the head past a segment whose slots are all taken. Returns false if it is the last. */
    private boolean passHead(Segment spent) {
        Segment next = spent.next;
        if (next == null) {
            return false;
        }
        // The tail moves first, so that nobody who reads the self-link below finds this segment in either field.
        TAIL_SEGMENT.compareAndSet(this, spent, next);
        if (HEAD_SEGMENT.compareAndSet(this, spent, next)) {
            // A dead segment in the old generation would otherwise keep all its successors alive.
            spent.next = spent;
        }
        return true;
    }

    private int firstEmpty(Segment segment) {
        int offset = segment.offsetOf(tail);
        while (offset < segment.slots.length && segment.get(offset) != null) {
            offset++;
        }
        return offset;
    }

    private int firstUntaken(Segment segment) {
        int offset = segment.offsetOf(head);
        for (int waits = 0; offset < segment.slots.length; ) {
            Object item = segment.get(offset);
            if (item == HELD) {
                Backoff.awaitPeer(waits++);
            } else if (item == TAKEN) {
                offset++;
            } else {
                break;
            }
        }
        return offset;
    }

    /** Returns how many tasks have ever left, in any way, at one instant of the call. */
    public long departures() {
        while (true) {
            Segment segment = headSegment;
            int offset = firstUntaken(segment);
            if (offset < segment.slots.length || !passHead(segment)) {
                return segment.base + offset;
            }
        }
    }

    /** Returns how many tasks have ever been stored, at one instant of the call. */
    public long arrivals() {
        while (true) {
            Segment segment = tailSegment;
            int offset = firstEmpty(segment);
            if (offset < segment.slots.length || segment.next == null) {
                return segment.base + offset;
            }
            passTail(segment);
        }
    }

    @Override
    public boolean isEmpty() {
        while (true) {
            Segment segment = headSegment;
            int offset = firstUntaken(segment);
            if (offset < segment.slots.length) {
                Object item = segment.get(offset);
                if (item != TAKEN && item != HELD) {
                    return item == null;
                }
            } else if (!passHead(segment)) {
                return true;
            }
        }
    }

    /** Exact unless the head moves during every attempt, and then low by the tasks taken meanwhile. */
    @Override
    public int size() {
        long before = departures();
        for (int attempt = 1; ; attempt++) {
            long arrived = arrivals();
            long left = departures();
            if (left == before || attempt == SIZE_ATTEMPTS) {
                return arrived > left ? (int) (arrived - left) : 0;
            }
            before = left;
        }
    }

    @Override
    public List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        return removeFrom(List.of(this), filter, limit);
    }

    /**
     * Does one {@link #remove} over several queues, so that if it throws they are all as they were. It holds up the
     * consumers of each in turn until it is done, so all callers must list the queues in the same order.
     */
    public static List<Runnable> removeFrom(List<FifoQueue> queues, Predicate<Runnable> filter, int limit) {
        List<Runnable> removed = new ArrayList<>();
        Removal[] removals = new Removal[queues.size()];
        int begun = 0;
        boolean chosen = false;
        try {
            while (begun < removals.length && removed.size() < limit) {
                Removal removal = new Removal(queues.get(begun));
                removals[begun++] = removal;
                removal.choose(filter, limit, removed);
            }
            chosen = true;
            return removed;
        } finally {
            for (int i = 0; i < begun; i++) {
                removals[i].finish(chosen);
            }
        }
    }

    @Override
    public List<Runnable> snapshot(int limit) {
        List<Runnable> first = new ArrayList<>();
        long end = arrivals();
        Segment segment = headSegment;
        for (long position = departures(); position < end && first.size() < limit; ) {
            long offset = position - segment.base;
            if (offset < 0) {
                position = segment.base;
            } else if (offset >= segment.slots.length) {
                Segment next = Objects.requireNonNull(segment.next);
                segment = next == segment ? headSegment : next;
            } else {
                if (segment.get((int) offset) instanceof Runnable task) {
                    first.add(task);
                }
                position++;
            }
        }
        return first;
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public boolean storesNothing() {
        return capacity == 0;
    }
}
