package dev.bobbin.spi;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** One array in the chain of a {@link FifoQueue}. */
final class Segment {
    /** In a slot whose task has left. */
    static final Object TAKEN = new Object();

    /** In the first task's slot during a {@link Removal}. */
    static final Object HELD = new Object();

    private static final int LARGEST = 1024;
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final AtomicReferenceFieldUpdater<Segment, Segment> NEXT =
            AtomicReferenceFieldUpdater.newUpdater(Segment.class, Segment.class, "next");

    static {
        // The first use of a VarHandle or of a class allocates, and that must not be left to a poll on a full heap.
        Segment sample = new Segment(0, 1);
        sample.replace(0, sample.get(0), Runnable.class);
        // A removal uses this class, which would be lost to the whole JVM if its initializer ran out of memory.
        new BitSet(0).clear();
    }

    /** The position of the first slot, counted from the queue's creation. */
    final long base;

    final Object[] slots;

    /** The segment itself, once the head has passed it. */
    volatile @Nullable Segment next;

    Segment(long base, int length) {
        this.base = base;
        this.slots = new Object[length];
    }

    @Nullable
    Object get(int offset) {
        return SLOT.getVolatile(slots, offset);
    }

    boolean replace(int offset, @Nullable Object expected, Object item) {
        return SLOT.compareAndSet(slots, offset, expected, item);
    }

    /** Returns the offset that is nearest to a position. */
    int offsetOf(long position) {
        long offset = position - base;
        return offset < 0 ? 0 : offset < slots.length ? (int) offset : slots.length;
    }

    /** Makes sure that a segment follows this one. */
    void extend() {
        if (next == null) {
            NEXT.compareAndSet(this, null, new Segment(base + slots.length, Math.min(2 * slots.length, LARGEST)));
        }
    }
}
