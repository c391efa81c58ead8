package dev.bobbin.executor.task;

import dev.bobbin.executor.sync.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** {@code invokeAll} and {@code invokeAny}. However they end, they leave none of their tasks uncancelled behind. */
public final class Invocations {
    private Invocations() {}

    public static <T extends @Nullable Object> List<Future<T>> all(
            TaskSink target, Collection<? extends Callable<T>> tasks, long deadline) throws InterruptedException {
        List<TaskFuture<T>> futures = new ArrayList<>(tasks.size());
        for (Callable<T> task : tasks) {
            Objects.requireNonNull(task, "task");
            futures.add(new TaskFuture<>(task, TaskFuture.TO_BE_CALLED, target.termsForTask()));
        }
        boolean inTime = true;
        boolean finished = false;
        try {
            for (int i = 0; inTime && i < futures.size(); i++) {
                inTime = timeLeft(deadline) > 0;
                if (inTime) {
                    target.accept(futures.get(i));
                }
            }
            inTime = inTime && awaitAll(futures, deadline);
            finished = inTime;
        } finally {
            if (!finished) {
                cancel(futures);
            }
        }
        return new ArrayList<>(futures);
    }

    /**
     * The last task usually ends last, so a thread that waits for it first sleeps once and not once for each. A worker
     * may have to run the tasks itself, though, and must take them in order.
     */
    private static boolean awaitAll(List<? extends TaskFuture<?>> futures, long deadline) throws InterruptedException {
        int count = futures.size();
        boolean inOrder = count > 0 && futures.get(0).terms().host.isWorkerThread();
        for (int i = 0; i < count; i++) {
            TaskFuture<?> future = futures.get(inOrder ? i : count - 1 - i);
            if (!future.isDone() && !future.await(timeLeft(deadline))) {
                return false;
            }
        }
        return true;
    }

    /** Returns the future of a task that succeeded, or null if the time ran out first. */
    public static <T extends @Nullable Object> @Nullable Future<T> any(
            TaskSink target, Collection<? extends Callable<T>> tasks, long deadline)
            throws InterruptedException, ExecutionException {
        Race<T> race = new Race<>(List.copyOf(tasks), target);
        List<TaskFuture<T>> futures = race.futures;
        try {
            for (int i = 0; i < futures.size() && !race.isDone() && (i == 0 || timeLeft(deadline) > 0); i++) {
                target.accept(futures.get(i));
            }
            return race.waiters.await(race, futures.get(0).terms().host, deadline) ? race.result() : null;
        } finally {
            cancel(futures);
        }
    }

    private static long timeLeft(long deadline) {
        return deadline == Clock.NEVER ? Clock.NEVER : deadline - Clock.now();
    }

    /** Last first, or a worker freed by the interrupt would start the next task just before that is cancelled. */
    private static void cancel(List<? extends Future<?>> futures) {
        for (int i = futures.size() - 1; i >= 0; i--) {
            futures.get(i).cancel(true);
        }
    }

    /** The tasks of one {@code invokeAny}. It is done when one has succeeded, or all have ended. */
    private static final class Race<T extends @Nullable Object> implements Awaited {
        final List<TaskFuture<T>> futures = new ArrayList<>();
        final Waiters waiters = new Waiters();
        private final AtomicInteger unfinished;
        private volatile @Nullable TaskFuture<T> decisive;

        Race(List<Callable<T>> tasks, TaskSink target) {
            if (tasks.isEmpty()) {
                throw new IllegalArgumentException("invokeAny needs at least one task");
            }
            unfinished = new AtomicInteger(tasks.size());
            for (Callable<T> task : tasks) {
                futures.add(new TaskFuture<>(task, TaskFuture.TO_BE_CALLED, target.termsForTask()) {
                    @Override
                    void finish() {
                        super.finish();
                        ended(this);
                    }
                });
            }
        }

        private void ended(TaskFuture<T> future) {
            if (future.hasSucceeded() || unfinished.decrementAndGet() == 0) {
                decisive = future;
                waiters.unparkAll();
            }
        }

        /** Returns the winner, or throws the last failure. */
        Future<T> result() throws InterruptedException, ExecutionException {
            Future<T> future = Objects.requireNonNull(decisive);
            try {
                future.get();
                return future;
            } catch (CancellationException dropped) {
                throw new ExecutionException(dropped);
            }
        }

        @Override
        public boolean isDone() {
            return decisive != null;
        }

        @Override
        public List<Envelope> unstartedTasks() {
            return futures.stream()
                    .filter(TaskFuture::isUnstarted)
                    .<Envelope>map(task -> task)
                    .toList();
        }
    }
}
