package dev.bobbin.executor.lanes;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds lanes by name. The lanes are their own entries, so taking one out needs no memory and calls none of the key's
 * methods. The table shrinks with its contents. Not thread-safe.
 */
final class LaneTable {
    private static final int SMALLEST = 16;

    /** A table that has been this large keeps its size, since resizing a small one over and over would cost more. */
    private static final int KEPT = 1 << 12;

    private @Nullable Lane[] buckets = new Lane[SMALLEST];
    private int size;

    /** Returns the lane of this name, and makes it if there is none. Calls the name's {@code equals}. */
    Lane obtain(Object name, int hash) {
        for (Lane lane = buckets[indexOf(hash, buckets.length)]; lane != null; lane = lane.nextInBucket) {
            if (lane.hash == hash && (lane.name == name || name.equals(lane.name))) {
                return lane;
            }
        }
        Lane lane = new Lane(name, hash);
        if (size >= buckets.length) {
            resize(2 * buckets.length);
        }
        link(lane, buckets);
        size++;
        return lane;
    }

    void remove(Lane lane) {
        int index = indexOf(lane.hash, buckets.length);
        Lane previous = null;
        for (Lane other = buckets[index]; other != lane && other != null; other = other.nextInBucket) {
            previous = other;
        }
        if (previous == null) {
            buckets[index] = lane.nextInBucket;
        } else {
            previous.nextInBucket = lane.nextInBucket;
        }
        lane.nextInBucket = null;
        if (--size < buckets.length / 16 && buckets.length > KEPT) {
            try {
                resize(Math.max(KEPT, buckets.length / 8));
            } catch (OutOfMemoryError full) {
                // The next removal tries again.
            }
        }
    }

    void forEach(Consumer<Lane> action) {
        for (Lane bucket : buckets) {
            for (Lane lane = bucket; lane != null; lane = lane.nextInBucket) {
                action.accept(lane);
            }
        }
    }

    private void resize(int length) {
        @Nullable Lane[] resized = new Lane[length];
        for (Lane bucket : buckets) {
            for (Lane lane = bucket, next; lane != null; lane = next) {
                next = lane.nextInBucket;
                link(lane, resized);
            }
        }
        buckets = resized;
    }

    private static void link(Lane lane, @Nullable Lane[] table) {
        int index = indexOf(lane.hash, table.length);
        lane.nextInBucket = table[index];
        table[index] = lane;
    }

    /** Multiplies by the golden ratio, so that keys which differ only in their high bits spread too. */
    private static int indexOf(int hash, int length) {
        return (hash * 0x9E3779B9) >>> (Integer.numberOfLeadingZeros(length) + 1);
    }
}
