package dev.bobbin.executor;

import dev.bobbin.spi.Backoff;
import dev.bobbin.spi.ContextPropagator.Scope;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A task and its result in one object.
 *
 * <p>{@link #state} is null while the task waits, the running thread while it runs, and an {@link End} for ever after.
 * Only {@code INTERRUPTING} is left again, and the runner waits for that, so a cancellation's interrupt lands before
 * the thread takes another task.
 */
class TaskFuture<V extends @Nullable Object> extends Envelope implements RunnableFuture<V>, SpinBudget.Awaited {
    /** Stands in for the result of a {@code Callable}, whereas that of a {@code Runnable} is known from the start. */
    static final Object TO_BE_CALLED = new Object();

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", Object.class);
    private static final VarHandle WAITERS = Handles.field(MethodHandles.lookup(), "waiters", Waiters.class);

    private enum End {
        SUCCEEDED,
        FAILED,
        INTERRUPTING,
        CANCELLED
    }

    private volatile @Nullable Object state;

    /** Made by the first thread that has to park. */
    private volatile @Nullable Waiters waiters;

    /** The result or the failure, published by the write of {@link #state}. */
    private @Nullable Object outcome;

    TaskFuture(Object body, @Nullable Object result, Terms terms) {
        super(body, terms);
        outcome = result;
    }

    @Override
    @Nullable
    Throwable perform(@Nullable Worker worker) {
        Object task = body;
        Thread runner = Thread.currentThread();
        if (task == null || !STATE.compareAndSet(this, (Object) null, (Object) runner)) {
            return null;
        }
        Terms own = terms;
        Scope scope = Contexts.enter(own);
        Throwable failure = null;
        try {
            if (outcome == TO_BE_CALLED) {
                outcome = ((Callable<?>) task).call();
            } else {
                ((Runnable) task).run();
            }
        } catch (Throwable thrown) {
            failure = thrown;
            outcome = thrown;
        }
        Contexts.leave(own, scope);
        if (worker != null) {
            worker.aboutToPublish();
        }
        End end = failure != null ? End.FAILED : isPeriodic() ? null : End.SUCCEEDED;
        if (!STATE.compareAndSet(this, (Object) runner, (Object) end)) {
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

    /** Whether a run that succeeds leaves the task waiting for another. */
    public boolean isPeriodic() {
        return false;
    }

    @Override
    boolean keepsFailure() {
        return true;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        while (true) {
            Object seen = state;
            if (seen instanceof End) {
                return false;
            }
            Thread runner = mayInterruptIfRunning ? (Thread) seen : null;
            if (STATE.compareAndSet(this, seen, (Object) (runner == null ? End.CANCELLED : End.INTERRUPTING))) {
                try {
                    if (runner != null) {
                        runner.interrupt();
                    }
                } finally {
                    STATE.setRelease(this, (Object) End.CANCELLED);
                    finish();
                }
                if (seen == null) {
                    cancelledWhileWaiting();
                }
                return true;
            }
        }
    }

    /** Cancels a task that the pool has taken out itself, and keeps its name for the log. */
    final void abandon() {
        if (STATE.compareAndSet(this, (Object) null, (Object) End.CANCELLED)) {
            outcome = userObject().getClass().getName();
            finish();
        }
    }

    void cancelledWhileWaiting() {
        terms.engine.admission.cancelled.noteOne();
    }

    /** Called once, by the thread that ended the future. */
    void finish() {
        body = null;
        // Pairs with await: it sets waiters and then reads the state, so one of the two sees the other.
        Waiters parked = waiters;
        if (parked != null) {
            parked.releaseShared(0);
        }
    }

    @Override
    public boolean isCancelled() {
        Object seen = state;
        return seen == End.CANCELLED || seen == End.INTERRUPTING;
    }

    @Override
    public boolean isDone() {
        return state instanceof End;
    }

    @Override
    public boolean hasArrived() {
        return isDone();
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
    final boolean await(long nanos) throws InterruptedException {
        if (isDone()) {
            return true;
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (nanos <= 0) {
            return false;
        }
        return terms.engine.resultSpin.spinFor(this, nanos) || park(nanos);
    }

    private boolean park(long nanos) throws InterruptedException {
        if (waiters == null) {
            WAITERS.compareAndSet(this, (Waiters) null, new Waiters(this));
        }
        Waiters parked = Objects.requireNonNull(waiters);
        if (nanos != Clock.NEVER) {
            return parked.tryAcquireSharedNanos(0, nanos);
        }
        parked.acquireSharedInterruptibly(0);
        return true;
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

    /** Returns whether {@code thread} is parked on the future of a task that waits for one of this engine's workers. */
    static boolean isAwaitedBy(Thread thread, Engine engine) {
        return LockSupport.getBlocker(thread) instanceof Waiters parked
                && parked.future.state == null
                && parked.future.terms.engine == engine
                && !(parked.future instanceof TimerFuture<?> timer && timer.due > Clock.now());
    }

    @Override
    public String toString() {
        Object seen = state;
        Object task = seen == End.CANCELLED && outcome instanceof String name ? name : body;
        String status = seen == null ? "waiting" : seen instanceof End ? seen.toString() : "running";
        return "Future[" + status.toLowerCase(Locale.ROOT) + (task == null ? "" : ", " + task) + "]";
    }

    @SuppressWarnings("serial") // Never leaves the future.
    private static final class Waiters extends AbstractQueuedSynchronizer {
        final TaskFuture<?> future;

        Waiters(TaskFuture<?> future) {
            this.future = future;
        }

        @Override
        protected int tryAcquireShared(int unused) {
            return future.isDone() ? 1 : -1;
        }

        @Override
        protected boolean tryReleaseShared(int unused) {
            return true;
        }
    }
}
