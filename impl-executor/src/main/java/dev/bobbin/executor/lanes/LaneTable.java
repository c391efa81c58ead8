package dev.bobbin.executor.lanes;

import java.util.List;
import java.util.UUID;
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

    int size() {
        return size;
    }

    /** Whether a name's {@code equals} is the JDK's own and takes no lock, so that it may be called under one. */
    static boolean isPlain(Object name) {
        return name instanceof String || name instanceof Long || name instanceof Integer || name instanceof UUID;
    }

    /** Returns the name of a lane that only {@code equals} can tell from this one, or null if there is none. */
    @Nullable
    Object doubtfulName(Object name, int hash, List<Object> knownToDiffer) {
        Object doubtful = null;
        for (Lane lane = buckets[indexOf(hash, buckets.length)]; lane != null; lane = lane.nextInBucket) {
            if (lane.hash == hash && lane.name == name) {
                return null;
            }
            if (lane.hash == hash && !containsSame(knownToDiffer, lane.name)) {
                doubtful = lane.name;
            }
        }
        return doubtful;
    }

    private static boolean containsSame(List<Object> names, Object name) {
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i) == name) {
                return true;
            }
        }
        return false;
    }

    /** Returns the lane of this very name, or of an equal {@linkplain #isPlain plain} one, and makes it if there is none. */
    Lane obtain(Object name, int hash) {
        for (Lane lane = buckets[indexOf(hash, buckets.length)]; lane != null; lane = lane.nextInBucket) {
            if (lane.hash == hash && (lane.name == name || (isPlain(name) && name.equals(lane.name)))) {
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

    /** Finds a lane by a name that is a string. This alone may be called without the lock, and may then miss. */
    @Nullable
    Lane peek(String name) {
        @Nullable Lane[] table = buckets;
        int hash = name.hashCode();
        Lane lane = table[indexOf(hash, table.length)];
        for (int steps = 0; lane != null && steps < SMALLEST; steps++, lane = lane.nextInBucket) {
            if (lane.hash == hash && name.equals(lane.name)) {
                return lane;
            }
        }
        return null;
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
