package dev.bobbin.spi;

import dev.bobbin.spi.Ledger.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the least urgent task of an adapted priority queue in logarithmic time. It keeps a second heap, the other way up,
 * from the first eviction on. That heap is only a cache: it is dropped when anything fails or half of it has left.
 */
final class Victims {
    private final Ledger ledger;
    private final Comparator<Entry> leastUrgentFirst;
    private @Nullable PriorityQueue<Entry> heap;

    Victims(Ledger ledger, Comparator<? super Runnable> order) {
        this.ledger = ledger;
        leastUrgentFirst = (first, second) -> order.compare(second.shown, first.shown);
    }

    void added(Entry entry) {
        try {
            if (heap != null) {
                heap.add(entry);
            }
        } catch (RuntimeException | Error failure) {
            heap = null;
        }
    }

    void dropIfStale() {
        if (heap != null && heap.size() > 2L * ledger.size()) {
            heap = null;
        }
    }

    /** Returns the least urgent entry that may be evicted. */
    @Nullable
    Entry leastUrgent(Predicate<Runnable> evictable) {
        PriorityQueue<Entry> entries = heap == null ? build() : heap;
        heap = null;
        List<Entry> spared = new ArrayList<>();
        Entry victim = entries.peek();
        for (; victim != null && (victim.gone || !evictable.test(victim.task)); victim = entries.peek()) {
            if (!entries.remove().gone) {
                spared.add(victim);
            }
        }
        entries.addAll(spared);
        heap = entries;
        return victim;
    }

    private PriorityQueue<Entry> build() {
        PriorityQueue<Entry> entries = new PriorityQueue<>(ledger.size() + 1, leastUrgentFirst);
        for (Entry entry = ledger.oldest(); entry != null; entry = entry.newer) {
            entries.add(entry);
        }
        return entries;
    }
}
