package dev.bobbin.itests.osgi;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** A FIFO that goes wrong when told to. */
final class FaultyQueue implements TaskQueue {
    private final TaskQueue tasks = TaskQueues.fifo(Integer.MAX_VALUE);
    private final AtomicLong goodOffers = new AtomicLong(Long.MAX_VALUE);
    private volatile Runnable beforeOffer = () -> {};
    private volatile boolean pollFails;

    FaultyQueue failOffersAfter(long count) {
        goodOffers.set(count);
        return this;
    }

    FaultyQueue beforeEachOffer(Runnable action) {
        beforeOffer = action;
        return this;
    }

    void failPolls() {
        pollFails = true;
    }

    @Override
    public boolean offer(Runnable task) {
        beforeOffer.run();
        if (goodOffers.getAndDecrement() <= 0) {
            throw new IllegalStateException("offer is broken");
        }
        return tasks.offer(task);
    }

    @Override
    public Runnable poll() {
        if (pollFails) {
            throw new IllegalStateException("poll is broken");
        }
        return tasks.poll();
    }

    @Override
    public int size() {
        return tasks.size();
    }

    @Override
    public List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        return tasks.remove(filter, limit);
    }
}
