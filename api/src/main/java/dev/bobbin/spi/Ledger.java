package dev.bobbin.spi;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link OrderingAdapter} stores: in the order of arrival, and by the object that the adapted queue was shown.
 * Only {@link #add} allocates, and it changes nothing if it fails.
 */
final class Ledger {
    private static final int SMALL_MAP = 64;

    /** Serves again whenever the ledger runs empty: a map never shrinks, and a poll may not allocate a new one. */
    private final IdentityHashMap<Runnable, Entry> smallMap = new IdentityHashMap<>();

    /** The oldest entry for each object. */
    private IdentityHashMap<Runnable, Entry> byShown = smallMap;

    private @Nullable Entry oldest;
    private @Nullable Entry newest;
    private int size;

    int size() {
        return size;
    }

    @Nullable
    Entry oldest() {
        return oldest;
    }

    @Nullable
    Entry find(Runnable shown) {
        return byShown.get(shown);
    }

    @SuppressWarnings("ReferenceEquality") // It asks which map is in use.
    void add(Entry entry) {
        if (byShown == smallMap && size >= SMALL_MAP) {
            byShown = new IdentityHashMap<>(smallMap);
            smallMap.clear();
        }
        Entry same = byShown.putIfAbsent(entry.shown, entry);
        if (same != null) {
            entry.nextSame = same;
            entry.previousSame = same.previousSame;
            same.previousSame.nextSame = entry;
            same.previousSame = entry;
        }
        entry.older = newest;
        if (newest == null) {
            oldest = entry;
        } else {
            newest.newer = entry;
        }
        newest = entry;
        size++;
    }

    /** A removed entry keeps {@code newer}, so that a walk can go on from it. */
    void remove(Entry entry) {
        if (entry.nextSame == entry) {
            byShown.remove(entry.shown);
        } else if (byShown.get(entry.shown) == entry) {
            byShown.put(entry.shown, entry.nextSame);
        }
        entry.previousSame.nextSame = entry.nextSame;
        entry.nextSame.previousSame = entry.previousSame;
        if (entry.older == null) {
            oldest = entry.newer;
        } else {
            entry.older.newer = entry.newer;
        }
        if (entry.newer == null) {
            newest = entry.older;
        } else {
            entry.newer.older = entry.older;
        }
        entry.gone = true;
        if (--size == 0) {
            byShown = smallMap;
        }
    }

    /** One offer of a task. */
    static final class Entry {
        final Runnable task;

        /** What the adapted queue holds for it. */
        final Runnable shown;

        /** Whether the adapted queue has lost it, so that it leaves by arrival. */
        boolean stray;

        /** Whether the task has left the adapter. An evicted one may still be in the ledger and the adapted queue. */
        boolean gone;

        @Nullable
        Entry newer;

        private @Nullable Entry older;

        // A ring of the entries that show the same object.
        private Entry nextSame = this;
        private Entry previousSame = this;

        Entry(Runnable task, Runnable shown) {
            this.task = task;
            this.shown = shown;
        }
    }
}
