package dev.bobbin.jdk;

import dev.bobbin.executor.OpenPool;
import java.time.Duration;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The pool's waiting tasks as a queue. Adding one submits it without asking the handler; none that leaves is cancelled. */
final class QueueView extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final OpenPool pool;

    QueueView(OpenPool pool) {
        this.pool = pool;
    }

    @Override
    public int size() {
        return pool.queueSize();
    }

    @Override
    public int remainingCapacity() {
        return Math.max(0, pool.config().queueCapacity() - size());
    }

    @Override
    public boolean offer(Runnable task) {
        // An offer that does not wait takes no notice of an interrupt.
        boolean interrupted = Thread.interrupted();
        try {
            while (true) {
                try {
                    return offer(task, 0, TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
        try {
            return pool.offer(Objects.requireNonNull(task), Duration.ofNanos(Math.max(0, unit.toNanos(timeout))));
        } catch (RejectedExecutionException refusal) {
            if (pool.isShutdown()) {
                return false;
            }
            throw refusal;
        }
    }

    /** Throws {@link RejectedExecutionException} once the pool is shut down, as the task would never run. */
    @Override
    public void put(Runnable task) throws InterruptedException {
        if (!offer(task, Long.MAX_VALUE, TimeUnit.NANOSECONDS)) {
            throw new RejectedExecutionException("Pool '" + pool.name() + "' is shut down");
        }
    }

    @Override
    public @Nullable Runnable poll() {
        List<Runnable> next = pool.drain(1);
        return next.isEmpty() ? null : next.get(0);
    }

    /** The pool wakes only its own workers for a new task, so this looks again and again. */
    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        long start = System.nanoTime();
        for (long patience = unit.toNanos(timeout); ; ) {
            Runnable task = poll();
            long waited = System.nanoTime() - start;
            if (task != null || waited >= patience) {
                return task;
            }
            TimeUnit.NANOSECONDS.sleep(Math.min(patience - waited, POLL_NANOS));
        }
    }

    @Override
    public Runnable take() throws InterruptedException {
        return Objects.requireNonNull(poll(Long.MAX_VALUE, TimeUnit.NANOSECONDS));
    }

    @Override
    public @Nullable Runnable peek() {
        List<Runnable> tasks = snapshot();
        return tasks.isEmpty() ? null : tasks.get(0);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink, int limit) {
        if (Objects.requireNonNull(sink) == this) {
            throw new IllegalArgumentException("A queue cannot be drained into itself");
        }
        int moved = 0;
        // One at a time, so that a sink that throws leaves the others waiting.
        for (int most = Math.min(limit, size()); moved < most; moved++) {
            Runnable task = poll();
            if (task == null) {
                break;
            }
            try {
                sink.add(task);
            } catch (RuntimeException | Error failure) {
                offer(task);
                throw failure;
            }
        }
        return moved;
    }

    @Override
    public void clear() {
        pool.drain(Integer.MAX_VALUE);
    }

    @Override
    public boolean remove(@Nullable Object task) {
        return task instanceof Runnable runnable && pool.remove(runnable);
    }

    /** Chooses from a snapshot, so that the filter runs under no lock. */
    @Override
    public boolean removeIf(Predicate<? super Runnable> filter) {
        Set<Runnable> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
        snapshot().stream().filter(filter).forEach(chosen::add);
        return !chosen.isEmpty() && !pool.removeIf(chosen::contains).isEmpty();
    }

    @Override
    public boolean removeAll(Collection<?> tasks) {
        return removeIf(tasks::contains);
    }

    @Override
    public boolean retainAll(Collection<?> tasks) {
        return removeIf(Predicate.not(tasks::contains));
    }

    @Override
    public Iterator<Runnable> iterator() {
        Iterator<Runnable> tasks = snapshot().iterator();
        return new Iterator<>() {
            private @Nullable Runnable last;

            @Override
            public boolean hasNext() {
                return tasks.hasNext();
            }

            @Override
            public Runnable next() {
                last = tasks.next();
                return last;
            }

            @Override
            public void remove() {
                if (last == null) {
                    throw new IllegalStateException("No task to remove");
                }
                pool.remove(last);
                last = null;
            }
        };
    }

    /** The inherited one would read the size apart from the tasks, and a stream fails if the two differ. */
    @Override
    public Spliterator<Runnable> spliterator() {
        return snapshot().spliterator();
    }

    private List<Runnable> snapshot() {
        List<Runnable> tasks = new ArrayList<>(pool.waitingTasks());
        tasks.removeIf(QueueView::isPendingTimer);
        return tasks;
    }

    private static boolean isPendingTimer(Runnable task) {
        return task instanceof ScheduledFuture<?> timer && timer.getDelay(TimeUnit.NANOSECONDS) > 0;
    }
}
