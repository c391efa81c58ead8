package dev.bobbin.executor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** {@code invokeAll} and {@code invokeAny}. However they end, they leave none of their tasks uncancelled behind. */
final class Invocations {
    private Invocations() {}

    static <T extends @Nullable Object> List<Future<T>> all(
            Submitter submitter, Collection<? extends Callable<T>> tasks, long deadline) throws InterruptedException {
        List<TaskFuture<T>> futures = new ArrayList<>(tasks.size());
        for (Callable<T> task : tasks) {
            Objects.requireNonNull(task, "task");
            futures.add(new TaskFuture<>(
                    task, TaskFuture.TO_BE_CALLED, submitter.terms().forTask()));
        }
        boolean inTime = true;
        boolean finished = false;
        try {
            for (int i = 0; inTime && i < futures.size(); i++) {
                inTime = timeLeft(deadline) > 0;
                if (inTime) {
                    submitter.accept(futures.get(i));
                }
            }
            // The last one usually ends last, so this thread sleeps once and not once for each.
            for (int i = futures.size() - 1; inTime && i >= 0; i--) {
                inTime = futures.get(i).isDone() || futures.get(i).await(timeLeft(deadline));
            }
            finished = inTime;
        } finally {
            if (!finished) {
                cancel(futures);
            }
        }
        return new ArrayList<>(futures);
    }

    /** Returns the future of a task that succeeded, or null if the time ran out first. */
    static <T extends @Nullable Object> @Nullable Future<T> any(
            Submitter submitter, Collection<? extends Callable<T>> tasks, long deadline)
            throws InterruptedException, ExecutionException {
        Iterator<Callable<T>> unsent = List.<Callable<T>>copyOf(tasks).iterator();
        if (!unsent.hasNext()) {
            throw new IllegalArgumentException("invokeAny needs at least one task");
        }
        BlockingQueue<Future<T>> ended = new LinkedBlockingQueue<>();
        List<TaskFuture<T>> futures = new ArrayList<>();
        try {
            int failures = 0;
            while (true) {
                Future<T> next = ended.poll();
                if (next == null && unsent.hasNext() && (futures.isEmpty() || timeLeft(deadline) > 0)) {
                    futures.add(submitter.accept(
                            new Candidate<>(unsent.next(), submitter.terms().forTask(), ended)));
                    continue;
                }
                next = next != null ? next : ended.poll(timeLeft(deadline), TimeUnit.NANOSECONDS);
                ExecutionException failure = next == null ? null : failureOf(next);
                if (failure == null) {
                    return next;
                }
                if (++failures == futures.size() && !unsent.hasNext()) {
                    throw failure;
                }
            }
        } finally {
            cancel(futures);
        }
    }

    private static @Nullable ExecutionException failureOf(Future<?> ended) throws InterruptedException {
        try {
            ended.get();
            return null;
        } catch (ExecutionException failure) {
            return failure;
        } catch (CancellationException dropped) {
            return new ExecutionException(dropped);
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

    private static final class Candidate<T extends @Nullable Object> extends TaskFuture<T> {
        private final Queue<Future<T>> ended;

        Candidate(Callable<T> task, Terms terms, Queue<Future<T>> ended) {
            super(task, TO_BE_CALLED, terms);
            this.ended = ended;
        }

        @Override
        void finish() {
            super.finish();
            ended.add(this);
        }
    }
}
