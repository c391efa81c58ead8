package dev.bobbin.queue.array;

import dev.bobbin.spi.Backoff;
import dev.bobbin.spi.TaskQueue;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A first-in-first-out queue in a ring. Offering and polling take no lock and allocate nothing.
 *
 * <p>The tasks are at the positions from the head up to the tail, which only grow. An offer takes effect when it moves
 * the tail, and fills its slot afterwards; a poll takes effect when it moves the head, and clears its slot afterwards.
 * So a consumer may wait for a slot to be filled, and a producer one lap later for it to be cleared. The tail never
 * passes a slot that is not clear, which is why a task found below the tail cannot be the previous lap's.
 *
 * <p>{@link #remove} sets {@code HELD} in the head, which keeps the consumers out, and closes the gaps from the front.
 */
final class RingQueue implements TaskQueue {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final long HELD = Long.MIN_VALUE;
    private static final int FEWEST_SLOTS = 16;
    private static final int SIZE_ATTEMPTS = 4;

    // Indexes into positions. Each side has a cache line of its own, with its last look at the other side.
    private static final int HEAD = 16;
    private static final int KNOWN_TAIL = 17;
    private static final int TAIL = 32;
    private static final int KNOWN_LIMIT = 33;

    static {
        Backoff.prepare();
        // The first use of a VarHandle or of a class allocates, which must not come after a commit or on a full heap.
        RingQueue sample = new RingQueue(1);
        sample.offer(Backoff::prepare);
        sample.poll();
        sample.closeGaps(0, new BitSet());
    }

    private final AtomicLongArray positions = new AtomicLongArray(48);
    private final Object[] slots;
    private final int capacity;

    RingQueue(int capacity) {
        this.capacity = capacity;
        this.slots = new Object[slotsFor(capacity)];
    }

    /** A power of two, so that a position becomes an index without a division. */
    static int slotsFor(int capacity) {
        return Integer.highestOneBit(Math.max(capacity, FEWEST_SLOTS) - 1) << 1;
    }

    @Override
    public boolean offer(Runnable task) {
        for (int waits = 0; ; ) {
            long tail = positions.get(TAIL);
            if (tail >= positions.getAcquire(KNOWN_LIMIT)) {
                long limit = freeHead() + capacity;
                if (tail >= limit) {
                    return false;
                }
                positions.setRelease(KNOWN_LIMIT, limit);
            }
            int index = indexOf(tail);
            if (read(index) != null && positions.get(TAIL) == tail) {
                Backoff.awaitPeer(waits++);
            } else if (positions.compareAndSet(TAIL, tail, tail + 1)) {
                write(index, task);
                return true;
            } else {
                Backoff.afterCollision();
            }
        }
    }

    @Override
    public @Nullable Runnable poll() {
        for (int waits = 0; ; ) {
            long head = freeHead();
            if (head >= positions.getAcquire(KNOWN_TAIL)) {
                long tail = positions.get(TAIL);
                if (head >= tail) {
                    return null;
                }
                positions.setRelease(KNOWN_TAIL, tail);
            }
            int index = indexOf(head);
            Object task = read(index);
            if (task == null) {
                Backoff.awaitPeer(waits++);
            } else if (positions.compareAndSet(HEAD, head, head + 1)) {
                write(index, null);
                return (Runnable) task;
            } else {
                Backoff.afterCollision();
            }
        }
    }

    @Override
    public boolean isEmpty() {
        while (true) {
            long head = freeHead();
            if (head >= positions.getAcquire(KNOWN_TAIL) && head >= positions.get(TAIL)) {
                return true;
            }
            if (positions.get(HEAD) == head) {
                return false;
            }
        }
    }

    /** Exact unless the head moves during every attempt, and then low by the tasks taken meanwhile. */
    @Override
    public int size() {
        for (int attempt = 1; ; attempt++) {
            long headBefore = freeHead();
            long tail = positions.get(TAIL);
            long head = freeHead();
            if (head == headBefore || attempt == SIZE_ATTEMPTS) {
                return (int) (tail > head ? tail - head : 0);
            }
        }
    }

    @Override
    public List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        long head = holdHead();
        long newHead = head;
        try {
            List<Runnable> removed = new ArrayList<>();
            BitSet gaps = new BitSet();
            long count = positions.get(TAIL) - head;
            for (int offset = 0; offset < count && removed.size() < limit; offset++) {
                Runnable task = awaitTask(head + offset);
                if (filter.test(task)) {
                    removed.add(task);
                    gaps.set(offset);
                }
            }
            closeGaps(head, gaps);
            newHead += removed.size();
            return removed;
        } finally {
            // A consumer that read a slot before the gaps were closed loses its compare-and-set, as the head has moved.
            positions.compareAndSet(HEAD, head | HELD, newHead);
        }
    }

    @Override
    public List<Runnable> snapshot(int limit) {
        List<Runnable> first = new ArrayList<>();
        long head = freeHead();
        long tail = Math.min(positions.get(TAIL), head + capacity);
        for (long position = head; position < tail && first.size() < limit; position++) {
            if (read(indexOf(position)) instanceof Runnable task) {
                first.add(task);
            }
        }
        return first;
    }

    @Override
    public int capacity() {
        return capacity;
    }

    private void closeGaps(long head, BitSet gaps) {
        long target = head + gaps.length();
        for (int offset = gaps.length() - 1; offset >= 0; offset--) {
            if (!gaps.get(offset)) {
                slots[indexOf(--target)] = slots[indexOf(head + offset)];
            }
        }
        while (target > head) {
            write(indexOf(--target), null);
        }
    }

    private Runnable awaitTask(long position) {
        for (int waits = 0; ; waits++) {
            Object task = read(indexOf(position));
            if (task != null) {
                return (Runnable) task;
            }
            Backoff.awaitPeer(waits);
        }
    }

    private long holdHead() {
        while (true) {
            long head = freeHead();
            if (positions.compareAndSet(HEAD, head, head | HELD)) {
                return head;
            }
            Backoff.afterCollision();
        }
    }

    /** Returns the head at a moment when no removal is under way. */
    private long freeHead() {
        long head = positions.get(HEAD);
        for (int waits = 0; (head & HELD) != 0; waits++) {
            Backoff.awaitPeer(waits);
            head = positions.get(HEAD);
        }
        return head;
    }

    private @Nullable Object read(int index) {
        return SLOT.getAcquire(slots, index);
    }

    private void write(int index, @Nullable Object task) {
        SLOT.setRelease(slots, index, task);
    }

    private int indexOf(long position) {
        return (int) position & (slots.length - 1);
    }
}
