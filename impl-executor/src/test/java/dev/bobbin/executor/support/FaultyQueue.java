package dev.bobbin.executor.support;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** A FIFO queue that counts its offers, and throws or dawdles when it is told to. */
public final class FaultyQueue implements TaskQueue {
    private final TaskQueue tasks;
    private final AtomicInteger offers = new AtomicInteger();
    private volatile int lastGoodOffer = Integer.MAX_VALUE;
    private volatile Runnable afterRefusal = () -> {};
    private volatile boolean pollFails;
    private volatile boolean allFails;

    public FaultyQueue(int capacity) {
        tasks = TaskQueues.fifo(capacity);
    }

    public int offers() {
        return offers.get();
    }

    public FaultyQueue failOffersAfter(int more) {
        lastGoodOffer = offers() + more;
        return this;
    }

    public FaultyQueue afterEachRefusal(Runnable action) {
        afterRefusal = action;
        return this;
    }

    public void failPolls() {
        pollFails = true;
    }

    public void failEverything() {
        allFails = true;
    }

    private TaskQueue unless(boolean failing) {
        if (failing || allFails) {
            throw new Planned();
        }
        return tasks;
    }

    @Override
    public boolean offer(Runnable task) {
        boolean stored = unless(offers.incrementAndGet() > lastGoodOffer).offer(task);
        if (!stored) {
            afterRefusal.run();
        }
        return stored;
    }

    @Override
    public Runnable poll() {
        return unless(pollFails).poll();
    }

    @Override
    public int size() {
        return unless(false).size();
    }

    @Override
    public List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        return unless(false).remove(filter, limit);
    }
}
