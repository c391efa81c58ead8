package dev.bobbin.executor.task;

import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.Spinner;
import dev.bobbin.spi.Backoff;
import dev.bobbin.spi.ContextPropagator.Scope;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A task and its result in one object.
 *
 * <p>{@link #state} is null while the task waits, the running thread while it runs, and an {@link End} for ever after.
 * Only {@code INTERRUPTING} is left again, and the runner waits for that, so a cancellation's interrupt lands before
 * the thread takes another task.
 */
@SuppressWarnings("rawtypes") // A field updater cannot name a generic class.
public class TaskFuture<V extends @Nullable Object> extends Envelope
        implements RunnableFuture<V>, Awaited, Spinner.Condition {
    /** Stands in for the result of a {@code Callable}, whereas that of a {@code Runnable} is known from the start. */
    public static final Object TO_BE_CALLED = new Object();

    private static final AtomicReferenceFieldUpdater<TaskFuture, @Nullable Object> STATE =
            AtomicReferenceFieldUpdater.newUpdater(TaskFuture.class, Object.class, "state");
    private static final AtomicReferenceFieldUpdater<TaskFuture, @Nullable Waiters> WAITERS =
            AtomicReferenceFieldUpdater.newUpdater(TaskFuture.class, Waiters.class, "waiters");

    /** The state of a task whose thread is running another for it, and must not be interrupted meanwhile. */
    private static final Object SUSPENDED = new Object();

    static {
        // A future must be able to end on a full heap, which can load no class.
        Objects.requireNonNull(End.SUCCEEDED);
    }

    private enum End {
        SUCCEEDED,
        FAILED,
        INTERRUPTING,
        INTERRUPTED,
        CANCELLED
    }

    private volatile @Nullable Object state;

    /** Made by the first thread that has to park. */
    private volatile @Nullable Waiters waiters;

    /** The result or the failure, published by the write of {@link #state}. */
    private @Nullable Object outcome;

    public TaskFuture(Object body, @Nullable Object result, Terms terms) {
        super(body, terms);
        outcome = result;
    }

    @Override
    public @Nullable Throwable perform(@Nullable Runnable beforeResult) {
        Object task = body;
        Thread runner = Thread.currentThread();
        if (task == null || !STATE.compareAndSet(this, null, runner)) {
            return null;
        }
        Terms own = terms();
        Scope scope = Contexts.enter(own);
        Throwable failure = null;
        try {
            if (outcome == TO_BE_CALLED) {
                outcome = call((Callable<?>) task);
            } else {
                ((Runnable) task).run();
            }
        } catch (Throwable thrown) {
            failure = thrown;
            outcome = thrown;
        }
        Contexts.leave(own, scope);
        if (beforeResult != null) {
            beforeResult.run();
        }
        End end = failure != null ? End.FAILED : isPeriodic() ? null : End.SUCCEEDED;
        if (!STATE.compareAndSet(this, runner, end)) {
            for (int waits = 0; state == End.INTERRUPTING; waits++) {
                Backoff.awaitPeer(waits);
            }
            outcome = null;
            // What a cancelled task throws is its answer to the interrupt, and no failure.
            return null;
        }
        if (end != null) {
            finish();
        }
        return failure;
    }

    @Nullable
    Object call(Callable<?> task) throws Exception {
        return task.call();
    }

    /** Whether a run that succeeds leaves the task waiting for another. */
    public boolean isPeriodic() {
        return false;
    }

    @Override
    public boolean keepsFailure() {
        return true;
    }

    @Override
    Runnable visible() {
        return this;
    }

    /** Called by the running thread before it runs another task, to keep this one's interrupt from that one. */
    public final void suspend() {
        STATE.compareAndSet(this, Thread.currentThread(), SUSPENDED);
        for (int waits = 0; state == End.INTERRUPTING; waits++) {
            Backoff.awaitPeer(waits);
        }
    }

    /** Undoes {@link #suspend}, and returns whether the thread owes this task an interrupt. */
    public final boolean resume() {
        return !STATE.compareAndSet(this, SUSPENDED, Thread.currentThread()) && state != End.CANCELLED;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        while (true) {
            Object seen = state;
            if (seen instanceof End) {
                return false;
            }
            End end = mayInterruptIfRunning && seen != null ? End.INTERRUPTED : End.CANCELLED;
            Thread runner = mayInterruptIfRunning && seen instanceof Thread thread ? thread : null;
            if (STATE.compareAndSet(this, seen, runner == null ? end : End.INTERRUPTING)) {
                try {
                    if (runner != null) {
                        runner.interrupt();
                    }
                } finally {
                    STATE.lazySet(this, end);
                    finish();
                }
                if (seen == null) {
                    cancelledWhileWaiting();
                }
                return true;
            }
        }
    }

    /** Cancels a task that the pool has taken out itself. Runs none of the user's code, and throws nothing. */
    public final void abandon() {
        Class<?> type = userObject().getClass();
        if (STATE.compareAndSet(this, null, End.CANCELLED)) {
            try {
                // The name and not the class, which would keep its loader alive.
                outcome = type.getName();
            } catch (OutOfMemoryError noName) {
                outcome = null;
            }
            finish();
        }
    }

    void cancelledWhileWaiting() {
        terms().host.cancelledWhileWaiting(this, false);
    }

    /** Called once, by the thread that ended the future. */
    void finish() {
        body = null;
        // Pairs with park: it joins the waiters and then reads the state, so one of the two sees the other.
        Waiters parked = waiters;
        if (parked != null) {
            parked.unparkAll();
        }
    }

    @Override
    public final boolean isCancelled() {
        return state instanceof End end && end != End.SUCCEEDED && end != End.FAILED;
    }

    @Override
    public final boolean isDone() {
        return state instanceof End;
    }

    final boolean hasSucceeded() {
        return state == End.SUCCEEDED;
    }

    final boolean isUnstarted() {
        return state == null;
    }

    @Override
    public final boolean isMet() {
        return isDone();
    }

    @Override
    public final List<Envelope> unstartedTasks() {
        return isUnstarted() ? List.of(this) : List.of();
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        await(Clock.NEVER);
        return report();
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (!await(unit.toNanos(timeout))) {
            throw new TimeoutException("No result within " + timeout + " " + unit);
        }
        return report();
    }

    /** Waits for the end, whatever it is. Returns false if the time ran out first. */
    final boolean await(long timeout) throws InterruptedException {
        if (isDone()) {
            return true;
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (timeout <= 0) {
            return false;
        }
        TaskHost host = terms().host;
        if (host.spinFor(this, timeout)) {
            return true;
        }
        if (waiters == null) {
            WAITERS.compareAndSet(this, null, new Waiters());
        }
        return Objects.requireNonNull(waiters).await(this, host, Clock.in(timeout));
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The outcome of a success is what the Callable<V> returned.
    private V report() throws ExecutionException {
        Object end = state;
        if (end == End.SUCCEEDED) {
            return (V) outcome;
        }
        if (end == End.FAILED) {
            throw new ExecutionException((Throwable) outcome);
        }
        throw new CancellationException("The task was cancelled");
    }

    @Override
    public String toString() {
        Object seen = state;
        boolean cancelled = isCancelled();
        Object task = cancelled && outcome instanceof String name ? name : body;
        String status =
                cancelled ? "cancelled" : seen == null ? "waiting" : seen instanceof End ? seen.toString() : "running";
        return "Future[" + status.toLowerCase(Locale.ROOT) + (task == null ? "" : ", " + task) + "]";
    }
}
