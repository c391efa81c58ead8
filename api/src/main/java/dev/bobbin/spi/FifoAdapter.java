package dev.bobbin.spi;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;

/** Adapts a queue that is known to be first-in-first-out and never to look at a task, so envelopes go in as they are. */
final class FifoAdapter extends LockedQueue {
    private final BlockingQueue<Runnable> queue;
    private final int capacity;

    FifoAdapter(BlockingQueue<Runnable> queue, int capacity) {
        this.queue = queue;
        this.capacity = capacity;
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    protected boolean store(Runnable task, int size) {
        return size < capacity && queue.offer(task);
    }

    @Override
    protected Runnable take() {
        return queue.remove();
    }

    @Override
    protected Iterator<Runnable> tasks() {
        return queue.iterator();
    }

    /** An array-backed queue shifts its contents at each removal, so several tasks are taken out in one pass. */
    @Override
    protected void discard(BitSet positions) {
        if (positions.cardinality() == 1) {
            super.discard(positions);
            return;
        }
        List<Runnable> all = new ArrayList<>();
        queue.drainTo(all);
        for (int kept = positions.nextClearBit(0); kept < all.size(); kept = positions.nextClearBit(kept + 1)) {
            queue.add(all.get(kept));
        }
    }
}
