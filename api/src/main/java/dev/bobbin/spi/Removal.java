package dev.bobbin.spi;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes tasks out of the middle of a {@link FifoQueue}. It marks the first task's slot {@code HELD}, which keeps out every
 * consumer, and chooses; only that can fail. It then closes the gaps from the front, so the queue never has a hole.
 */
final class Removal {
    private final FifoQueue queue;

    /** The segments that were looked at, since the chain cannot be walked backwards. */
    private final List<Segment> segments = new ArrayList<>();

    /** The chosen tasks, counted from the first. */
    private final BitSet gaps = new BitSet();

    private @Nullable Segment head;
    private int headOffset;
    private @Nullable Object first;

    Removal(FifoQueue queue) {
        this.queue = queue;
    }

    /** Called by the queue once it has put {@code HELD} in the place of its first task. */
    void holds(Segment segment, int offset, Object task) {
        head = segment;
        headOffset = offset;
        first = task;
    }

    /** Adds the tasks that the filter accepts to {@code chosen}, until that has {@code limit}. Nothing leaves yet. */
    void choose(Predicate<Runnable> filter, int limit, List<Runnable> chosen) {
        if (queue.claimHead(this) == null) {
            return;
        }
        Segment segment = Objects.requireNonNull(head);
        segments.add(segment);
        long count = queue.arrivals() - (segment.base + headOffset);
        int offset = headOffset;
        for (int seen = 0; seen < count && chosen.size() < limit; seen++, offset++) {
            if (offset == segment.slots.length) {
                segment = Objects.requireNonNull(segment.next);
                segments.add(segment);
                offset = 0;
            }
            Runnable task = (Runnable) Objects.requireNonNull(seen == 0 ? first : segment.get(offset));
            if (filter.test(task)) {
                chosen.add(task);
                gaps.set(seen);
            }
        }
    }

    /** Lets the consumers back in, with or without the chosen tasks taken out. It allocates nothing. */
    void finish(boolean takeOut) {
        if (head == null || first == null) {
            return;
        }
        if (!takeOut || gaps.isEmpty()) {
            head.replace(headOffset, Segment.HELD, first);
            return;
        }
        long start = head.base + headOffset;
        long newStart = closeGaps(start, first);
        // This publishes the plain writes of closeGaps.
        head.replace(headOffset, Segment.HELD, Segment.TAKEN);
        queue.hintHead(newStart);
    }

    /** Moves the tasks that stay towards the tail, and returns the position of the first. */
    private long closeGaps(long start, Object firstTask) {
        long target = start + gaps.length();
        int reading = segments.size() - 1;
        int writing = reading;
        for (int at = gaps.length() - 1; at >= 0; at--) {
            if (!gaps.get(at)) {
                reading = segmentAt(start + at, reading);
                Segment source = segments.get(reading);
                writing = write(--target, writing, at == 0 ? firstTask : source.slots[source.offsetOf(start + at)]);
            }
        }
        for (long position = target - 1; position > start; position--) {
            writing = write(position, writing, Segment.TAKEN);
        }
        return target;
    }

    private int write(long position, int notAfter, Object item) {
        int index = segmentAt(position, notAfter);
        Segment segment = segments.get(index);
        segment.slots[segment.offsetOf(position)] = item;
        return index;
    }

    private int segmentAt(long position, int notAfter) {
        int index = notAfter;
        while (segments.get(index).base > position) {
            index--;
        }
        return index;
    }
}
