package dev.bobbin.jdk;

import dev.bobbin.spi.TaskQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the pool's tasks in a queue that the user reads and changes too. So it counts nothing itself, and holds no lock
 * around a call: such a queue's {@code offer} may ask the executor for its size, or wait for room.
 */
final class SharedQueue implements TaskQueue {
    private final BlockingQueue<Runnable> queue;
    private final Envelopes envelopes = new Envelopes();

    /** Accepted tasks that are not in the user's queue, such as the backlog of the queue before it. They go first. */
    private final BlockingQueue<Runnable> ahead = new LinkedBlockingQueue<>();

    /** A pool must be given an empty queue that takes its whole backlog, so until it has one the user's is left out. */
    private volatile boolean open;

    SharedQueue(BlockingQueue<Runnable> queue) {
        this.queue = queue;
    }

    void open() {
        open = true;
    }

    void addAhead(Runnable task) {
        ahead.add(task);
    }

    /** Returns the bound of the user's queue, which can be above what an int holds. */
    long bound() {
        return (long) queue.size() + queue.remainingCapacity();
    }

    @Override
    public boolean offer(Runnable task) {
        if (!open) {
            return ahead.add(task);
        }
        Runnable content = Envelopes.content(task);
        return content == task ? queue.offer(task) : offerUnwrapped(task, content);
    }

    private boolean offerUnwrapped(Runnable envelope, Runnable content) {
        envelopes.forgetThoseNotIn(queue);
        envelopes.keep(content, envelope);
        boolean stored = false;
        try {
            stored = queue.offer(content);
        } finally {
            // The envelope may have left with an earlier submission of the same object, whose run is then owed.
            if (!envelopes.settle(content, envelope, stored)) {
                stored = ahead.add(content);
            }
        }
        return stored;
    }

    @Override
    public @Nullable Runnable poll() {
        Runnable task = ahead.poll();
        if (task != null || !open) {
            return task;
        }
        task = queue.poll();
        return task == null ? null : envelopes.take(task);
    }

    @Override
    public int size() {
        return ahead.size() + (open ? queue.size() : 0);
    }

    @Override
    public boolean isEmpty() {
        return ahead.isEmpty() && (!open || queue.isEmpty());
    }

    @Override
    public List<Runnable> snapshot(int limit) {
        List<Runnable> tasks = new ArrayList<>(ahead);
        tasks.addAll(stored());
        return tasks.size() > limit ? tasks.subList(0, limit) : tasks;
    }

    @Override
    public List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        List<Runnable> removed = new ArrayList<>();
        for (Runnable task : ahead) {
            if (removed.size() < limit && filter.test(task) && ahead.remove(task)) {
                removed.add(task);
            }
        }
        for (Runnable task : stored()) {
            if (removed.size() == limit) {
                break;
            }
            Runnable content = Envelopes.content(task);
            if (filter.test(task) && queue.remove(content)) {
                removed.add(content == task ? task : envelopes.take(content, task));
            }
        }
        return removed;
    }

    private List<Runnable> stored() {
        return open ? envelopes.around(queue.toArray(new Runnable[0])) : List.of();
    }
}
