package dev.bobbin.spi;

import org.jspecify.annotations.Nullable;

/**
 * A list for one thread at a time that is added to at the end and taken from at the front, such as a lane of a
 * {@link LockedQueue}. An {@code ArrayDeque} will not do for tasks: it stores before it grows, and so loses them all on a
 * full heap, and it never gives memory back.
 *
 * <p>The items slide along an array, and move to a new one of twice their number when they reach its end. Only adding
 * allocates, and it does so before it changes anything. Indexes are not checked against the size.
 *
 * @param <E> the items
 */
public final class SlidingList<E> {
    private static final int LARGEST_KEPT = 256;
    private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

    /** Kept, so that a long array can be let go without allocating. */
    private final @Nullable Object[] shortArray = new Object[2];

    private @Nullable Object[] items = shortArray;
    private int first;
    private int end;

    /** Makes an empty list. */
    public SlidingList() {}

    /** Returns how many items there are. */
    public int size() {
        return end - first;
    }

    /** Returns whether there are none. */
    public boolean isEmpty() {
        return end == first;
    }

    /** Returns an item, counted from the front. */
    @SuppressWarnings({"unchecked", "NullAway"}) // Every slot from first to end holds an E.
    public E get(int index) {
        return (E) items[first + index];
    }

    /** Gets the memory for one more item, so that the next {@link #add} cannot fail. */
    public void reserve() {
        if (end == items.length) {
            moveTo(size() < LARGEST_ARRAY / 2 ? 2 * size() + 2 : LARGEST_ARRAY);
        }
    }

    private void moveTo(int length) {
        if (length == size()) {
            throw new OutOfMemoryError("no array holds more than " + length + " items");
        }
        Object[] longer = new Object[length];
        System.arraycopy(items, first, longer, 0, size());
        shortArray[0] = null;
        shortArray[1] = null;
        items = longer;
        end -= first;
        first = 0;
    }

    /** Adds an item at the end. */
    public void add(E item) {
        reserve();
        items[end++] = item;
    }

    /** Adds an item before the one at an index. */
    public void add(int index, E item) {
        reserve();
        System.arraycopy(items, first + index, items, first + index + 1, size() - index);
        items[first + index] = item;
        end++;
    }

    /** Takes out an item, and moves those on its shorter side. */
    public E remove(int index) {
        E item = get(index);
        if (index <= size() / 2) {
            for (int at = first + index; at > first; at--) {
                items[at] = items[at - 1];
            }
            items[first++] = null;
        } else {
            for (int at = first + index + 1; at < end; at++) {
                items[at - 1] = items[at];
            }
            items[--end] = null;
        }
        resetIfEmpty();
        return item;
    }

    /** Marks an item to be taken out by {@link #closeGaps}. Until then every index stays as it is. */
    public void strike(int index) {
        items[first + index] = null;
    }

    /** Takes out the struck items, which are all among the first {@code count}, and returns how many they were. */
    public int closeGaps(int count) {
        int target = first + count;
        for (int at = target - 1; at >= first; at--) {
            Object item = items[at];
            items[at] = null;
            if (item != null) {
                items[--target] = item;
            }
        }
        int struck = target - first;
        first = target;
        resetIfEmpty();
        return struck;
    }

    /** Returns a new list of the items from an index on, with room for as many again. */
    public SlidingList<E> copyFrom(int index) {
        SlidingList<E> copy = new SlidingList<>();
        copy.end = size() - index;
        copy.items = new Object[2 * copy.end + 2];
        System.arraycopy(items, first + index, copy.items, 0, copy.end);
        return copy;
    }

    /** Takes out the items from an index on. */
    public void truncate(int index) {
        while (size() > index) {
            items[--end] = null;
        }
        resetIfEmpty();
    }

    private void resetIfEmpty() {
        if (isEmpty()) {
            first = 0;
            end = 0;
            if (items.length > LARGEST_KEPT) {
                items = shortArray;
            }
        }
    }
}
