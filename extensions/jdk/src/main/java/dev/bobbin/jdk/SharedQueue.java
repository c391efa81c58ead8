package dev.bobbin.jdk;

import dev.bobbin.spi.ShortLock;
import dev.bobbin.spi.TaskQueue;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the pool's tasks in a queue that the user reads and changes too. So it counts nothing itself, and holds no lock
 * around an offer, which may ask the executor for its size, or wait for room.
 */
final class SharedQueue implements TaskQueue {
    private final BlockingQueue<Runnable> queue;
    private final Envelopes envelopes = new Envelopes();

    /** Keeps workers out of a removal, so that a task that the filter accepted is not also run. */
    private final ShortLock taking = new ShortLock();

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
        taking.lock();
        try {
            Runnable task = ahead.poll();
            if (task != null || !open) {
                return task;
            }
            task = queue.poll();
            return task == null ? null : envelopes.take(task);
        } finally {
            taking.unlock();
        }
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
        List<Runnable> tasks = select(ahead, UnaryOperator.identity(), any -> true, limit);
        tasks.addAll(select(stored(), envelopes.inTurn(), any -> true, limit - tasks.size()));
        return tasks;
    }

    @Override
    public List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        taking.lock();
        try {
            List<Runnable> chosen = select(ahead, UnaryOperator.identity(), filter, limit);
            List<Runnable> fromQueue = select(stored(), envelopes.inTurn(), filter, limit - chosen.size());
            List<Runnable> contents = fromQueue.stream().map(Envelopes::content).toList();
            List<Runnable> all = new ArrayList<>(chosen);
            all.addAll(fromQueue);
            takeOut(contents, queue);
            takeOut(chosen, ahead);
            for (int i = 0; i < contents.size(); i++) {
                envelopes.forget(contents.get(i), fromQueue.get(i));
            }
            return all;
        } finally {
            taking.unlock();
        }
    }

    private Iterable<Runnable> stored() {
        return open ? queue : List.of();
    }

    private static List<Runnable> select(
            Iterable<Runnable> source, UnaryOperator<Runnable> asOffered, Predicate<Runnable> filter, int limit) {
        List<Runnable> chosen = new ArrayList<>();
        for (Iterator<Runnable> contents = source.iterator(); chosen.size() < limit && contents.hasNext(); ) {
            Runnable task = asOffered.apply(contents.next());
            if (filter.test(task)) {
                chosen.add(task);
            }
        }
        return chosen;
    }

    /** Many are taken out in one pass, where the queue can do that. */
    private static void takeOut(List<Runnable> tasks, BlockingQueue<Runnable> from) {
        if (tasks.size() > 1) {
            IdentityHashMap<Runnable, Integer> left = new IdentityHashMap<>();
            tasks.forEach(task -> left.merge(task, 1, Integer::sum));
            try {
                from.removeIf(task -> left.containsKey(task) && left.merge(task, -1, Integer::sum) >= 0);
                return;
            } catch (UnsupportedOperationException readOnlyIterator) {
                // One by one, then.
            }
        }
        tasks.forEach(from::remove);
    }
}
