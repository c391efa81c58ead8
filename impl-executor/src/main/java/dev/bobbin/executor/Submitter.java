package dev.bobbin.executor;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Every way to hand a task over, written once for the pool, its leases and their views. They differ in their terms. */
abstract class Submitter implements ExecutorService {
    final Engine engine;
    private final Admission admission;

    Submitter(Engine engine) {
        this.engine = engine;
        admission = engine.admission;
    }

    abstract Terms terms();

    @Override
    public void execute(Runnable task) {
        Objects.requireNonNull(task, "task");
        Terms terms = terms().forTask();
        // Workers take any envelope for their own, so one that a user passes in goes into another.
        if (terms == engine.plainTerms && !(task instanceof Envelope)) {
            admission.admit(task);
        } else {
            accept(new Envelope(task, terms));
        }
    }

    @Override
    public Future<?> submit(Runnable task) {
        return submit(task, null);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, @Nullable T result) {
        return accept(new TaskFuture<>(Objects.requireNonNull(task, "task"), result, terms().forTask()));
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        Objects.requireNonNull(task, "task");
        return accept(new TaskFuture<>(task, TaskFuture.TO_BE_CALLED, terms().forTask()));
    }

    final <T extends Envelope> T accept(T envelope) {
        Terms terms = envelope.terms;
        if (terms.lease != null) {
            terms.lease.taskBegan(envelope);
        }
        try {
            if (terms.key == null) {
                admission.admit(envelope);
            } else {
                admission.admitSlowly(envelope);
            }
        } catch (RuntimeException refusal) {
            Envelope.release(envelope);
            throw refusal;
        }
        return envelope;
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
            throws InterruptedException {
        return Invocations.all(this, tasks, Clock.NEVER);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        return Invocations.all(this, tasks, Clock.after(Clock.now(), unit.toNanos(timeout)));
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        return Objects.requireNonNull(Invocations.any(this, tasks, Clock.NEVER)).get();
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        Future<T> winner = Invocations.any(this, tasks, Clock.after(Clock.now(), unit.toNanos(timeout)));
        if (winner == null) {
            throw new TimeoutException("No task succeeded within " + timeout + " " + unit);
        }
        return winner.get();
    }

    /** Overrides the method that {@code ExecutorService} has from Java 19 on, so that it is the same on all. */
    @SuppressWarnings("MissingOverride")
    public void close() {
        shutdown();
        boolean interrupted = false;
        while (!isTerminated()) {
            try {
                awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
                // Nobody is there to take these tasks back, so their waiters are told.
                abandon(shutdownNow());
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Cancels the futures among tasks that were handed back. */
    static List<Runnable> abandon(List<Runnable> tasks) {
        for (Runnable task : tasks) {
            Drops.tellWaiters(task);
        }
        return tasks;
    }

    /** Shuts down, waits, and then stops what is left. An interrupt cuts the wait short, and stays set. */
    final List<Runnable> stopWithin(Duration grace) {
        long nanos = Clock.nanos(grace);
        shutdown();
        try {
            if (awaitTermination(nanos, TimeUnit.NANOSECONDS)) {
                return new ArrayList<>();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return shutdownNow();
    }
}
