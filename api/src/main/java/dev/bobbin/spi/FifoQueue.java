package dev.bobbin.spi;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A bounded first-in-first-out queue over a chain of arrays.
 *
 * <p>Each slot is used once and goes from null to a task to {@code TAKEN}, so the chain always reads: taken slots,
 * tasks, empty slots. An offer or a poll is one compare-and-set on the slot itself. Nothing is claimed first and filled
 * later, so a thread that loses its processor holds nobody up. The head and tail positions are only hints: they never
 * run ahead of the truth, and whoever finds one behind scans forward.
 *
 * <p>{@link #remove} is the one operation that others wait for. It marks the first task's slot {@code HELD}, which keeps
 * out every consumer, and closes the gaps from the front. There are no holes, so the size is tail minus head.
 */
final class FifoQueue implements TaskQueue {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final AtomicReferenceFieldUpdater<FifoQueue, Segment> HEAD_SEGMENT =
            AtomicReferenceFieldUpdater.newUpdater(FifoQueue.class, Segment.class, "headSegment");
    private static final AtomicReferenceFieldUpdater<FifoQueue, Segment> TAIL_SEGMENT =
            AtomicReferenceFieldUpdater.newUpdater(FifoQueue.class, Segment.class, "tailSegment");
    private static final Object TAKEN = new Object();
    private static final Object HELD = new Object();

    private static final int FIRST_SEGMENT = 16;
    private static final int LARGEST_SEGMENT = 1024;
    private static final int SIZE_ATTEMPTS = 4;

    // Indexes into hints, 128 bytes apart so that producers and consumers write different cache lines.
    private static final int HEAD = 16;
    private static final int TAIL = 32;
    /** Every position below this one is known to be within the capacity, which spares producers a look at the head. */
    private static final int LIMIT = 33;

    private final AtomicLongArray hints = new AtomicLongArray(48);
    private final int capacity;
    private volatile Segment headSegment;
    private volatile Segment tailSegment;

    FifoQueue(int capacity) {
        this.capacity = capacity;
        Segment first = new Segment(0, FIRST_SEGMENT);
        headSegment = first;
        tailSegment = first;
    }

    @Override
    public boolean offer(Runnable task) {
        Segment segment = tailSegment;
        long position = hints.getAcquire(TAIL);
        long offset = position - segment.base;
        if (offset >= 0 && offset < segment.slots.length && position < hints.getAcquire(LIMIT)) {
            if (SLOT.compareAndSet(segment.slots, (int) offset, null, (Object) task)) {
                hints.setRelease(TAIL, position + 1);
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
                extend(segment);
            } else if (!fits(position)) {
                return false;
            } else if (SLOT.compareAndSet(segment.slots, offset, null, (Object) task)) {
                hints.setRelease(TAIL, position + 1);
                return true;
            } else {
                Backoff.afterCollision();
            }
        }
    }

    private boolean fits(long position) {
        if (position < hints.getAcquire(LIMIT)) {
            return true;
        }
        long limit = headPosition() + capacity;
        hints.setRelease(LIMIT, limit);
        return position < limit;
    }

    private void extend(Segment full) {
        if (full.next == null) {
            int length = Math.min(2 * full.slots.length, LARGEST_SEGMENT);
            Segment.NEXT.compareAndSet(full, null, new Segment(full.base + full.slots.length, length));
        }
        TAIL_SEGMENT.compareAndSet(this, full, full.next);
    }

    @Override
    public @Nullable Runnable poll() {
        Segment segment = headSegment;
        long position = hints.getAcquire(HEAD);
        long offset = position - segment.base;
        if (offset >= 0 && offset < segment.slots.length) {
            Object item = SLOT.getVolatile(segment.slots, (int) offset);
            if (item == null) {
                return null;
            }
            if (item != TAKEN && item != HELD && SLOT.compareAndSet(segment.slots, (int) offset, item, TAKEN)) {
                hints.setRelease(HEAD, position + 1);
                return (Runnable) item;
            }
            Backoff.afterCollision();
        }
        return pollAtTrueHead();
    }

    private @Nullable Runnable pollAtTrueHead() {
        Cursor head = claimHead(TAKEN);
        if (head == null) {
            return null;
        }
        hints.setRelease(HEAD, head.position() + 1);
        return head.claimed;
    }

    /** Replaces the first task with {@code marker}, or returns null if there is none. */
    private @Nullable Cursor claimHead(Object marker) {
        while (true) {
            Segment segment = headSegment;
            int offset = firstUntaken(segment);
            if (offset == segment.slots.length) {
                if (!leave(segment)) {
                    return null;
                }
                continue;
            }
            Object item = SLOT.getVolatile(segment.slots, offset);
            if (item == null) {
                return null;
            }
            if (item != TAKEN && item != HELD && SLOT.compareAndSet(segment.slots, offset, item, marker)) {
                return new Cursor(segment, offset, (Runnable) item);
            }
            Backoff.afterCollision();
        }
    }

    /** Moves the head past a segment whose slots are all taken. Returns false if it is the last. */
    private boolean leave(Segment spent) {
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
        int offset = segment.offsetOf(hints.getAcquire(TAIL));
        while (offset < segment.slots.length && SLOT.getVolatile(segment.slots, offset) != null) {
            offset++;
        }
        return offset;
    }

    private int firstUntaken(Segment segment) {
        int offset = segment.offsetOf(hints.getAcquire(HEAD));
        for (int waits = 0; offset < segment.slots.length; ) {
            Object item = SLOT.getVolatile(segment.slots, offset);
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

    private long headPosition() {
        while (true) {
            Segment segment = headSegment;
            int offset = firstUntaken(segment);
            if (offset < segment.slots.length || !leave(segment)) {
                return segment.base + offset;
            }
        }
    }

    private long tailPosition() {
        while (true) {
            Segment segment = tailSegment;
            int offset = firstEmpty(segment);
            if (offset < segment.slots.length || segment.next == null) {
                return segment.base + offset;
            }
            extend(segment);
        }
    }

    @Override
    public boolean isEmpty() {
        while (true) {
            Segment segment = headSegment;
            int offset = firstUntaken(segment);
            if (offset < segment.slots.length) {
                Object item = SLOT.getVolatile(segment.slots, offset);
                if (item != TAKEN && item != HELD) {
                    return item == null;
                }
            } else if (!leave(segment)) {
                return true;
            }
        }
    }

    /** Exact unless the head moves during every attempt, and then low by the tasks taken meanwhile. */
    @Override
    public int size() {
        long head = headPosition();
        for (int attempt = 1; ; attempt++) {
            long tail = tailPosition();
            long headAfter = headPosition();
            if (headAfter == head || attempt == SIZE_ATTEMPTS) {
                return (int) Math.max(0, tail - headAfter);
            }
            head = headAfter;
        }
    }

    @Override
    public List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        Cursor head = limit > 0 ? claimHead(HELD) : null;
        if (head == null) {
            return List.of();
        }
        List<Runnable> removed = new ArrayList<>();
        ArrayList<Runnable> kept = new ArrayList<>();
        try {
            long count = tailPosition() - head.position();
            kept.ensureCapacity(limit < count ? 0 : (int) count);
            Cursor cursor = head.copy();
            for (long seen = 0; seen < count && removed.size() < limit; seen++) {
                Runnable task = seen == 0 ? head.claimed : cursor.advance().task();
                (filter.test(task) ? removed : kept).add(task);
            }
        } catch (Throwable failure) {
            head.set(head.claimed);
            throw failure;
        }
        if (removed.isEmpty()) {
            head.set(head.claimed);
        } else {
            closeGaps(head, removed.size(), kept);
        }
        return removed;
    }

    private void closeGaps(Cursor head, int gaps, List<Runnable> kept) {
        Cursor cursor = head.copy();
        for (int i = 1; i < gaps; i++) {
            cursor.advance().rewrite(TAKEN);
        }
        for (Runnable task : kept) {
            cursor.advance().rewrite(task);
        }
        // This write lets the consumers back in, and publishes the ones above.
        head.set(TAKEN);
        hints.setRelease(HEAD, head.position() + gaps);
    }

    @Override
    public List<Runnable> snapshot(int limit) {
        List<Runnable> first = new ArrayList<>();
        long end = tailPosition();
        Segment segment = headSegment;
        for (long position = headPosition(); position < end && first.size() < limit; ) {
            long offset = position - segment.base;
            if (offset < 0) {
                position = segment.base;
            } else if (offset >= segment.slots.length) {
                Segment next = Objects.requireNonNull(segment.next);
                segment = next == segment ? headSegment : next;
            } else {
                if (SLOT.getVolatile(segment.slots, (int) offset) instanceof Runnable task) {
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

    private static final class Segment {
        static final AtomicReferenceFieldUpdater<Segment, Segment> NEXT =
                AtomicReferenceFieldUpdater.newUpdater(Segment.class, Segment.class, "next");

        /** The position of the first slot, counted from the queue's creation. */
        final long base;

        final Object[] slots;
        volatile @Nullable Segment next;

        Segment(long base, int length) {
            this.base = base;
            this.slots = new Object[length];
        }

        int offsetOf(long position) {
            return (int) Math.max(0, Math.min(position - base, slots.length));
        }
    }

    /** A place in the chain, for a thread that has claimed the first task. */
    private static final class Cursor {
        final Runnable claimed;
        private Segment segment;
        private int offset;

        Cursor(Segment segment, int offset, Runnable claimed) {
            this.segment = segment;
            this.offset = offset;
            this.claimed = claimed;
        }

        Cursor copy() {
            return new Cursor(segment, offset, claimed);
        }

        long position() {
            return segment.base + offset;
        }

        Cursor advance() {
            if (++offset == segment.slots.length) {
                segment = Objects.requireNonNull(segment.next);
                offset = 0;
            }
            return this;
        }

        Runnable task() {
            return (Runnable) segment.slots[offset];
        }

        void rewrite(Object item) {
            segment.slots[offset] = item;
        }

        void set(Object item) {
            SLOT.setVolatile(segment.slots, offset, item);
        }
    }
}
