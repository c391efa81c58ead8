package dev.bobbin.executor;

import dev.bobbin.spi.ContextPropagator.Scope;
import dev.bobbin.spi.QueuedTask;
import dev.bobbin.spi.Tasks;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A task together with its terms. A task that needs none travels bare, and the static methods answer for both.
 *
 * <p>An envelope has one holder at a time: the submitter, then the place where it waits, then whoever took it out. The
 * last holder releases it, which settles its lease's count and passes its key's turn on.
 */
class Envelope extends QueuedTask {
    /** The user's task; null once a future no longer needs it. */
    @Nullable
    Object body;

    Terms terms;

    /** The submitter's context class loader, if the task came through a lease. */
    @Nullable
    ClassLoader loader;

    /** Set while this task has its key's turn. */
    KeyLanes.@Nullable Lane lane;

    Envelope(Object body, Terms terms) {
        this.body = body;
        this.terms = terms;
    }

    /** Runs the task in its context, and returns what it threw. */
    @Nullable
    Throwable perform(@Nullable Worker worker) {
        Terms own = terms;
        Scope scope = Contexts.enter(own);
        Throwable failure = attempt((Runnable) Objects.requireNonNull(body));
        Contexts.leave(own, scope);
        return failure;
    }

    static @Nullable Throwable attempt(Runnable task) {
        try {
            task.run();
            return null;
        } catch (Throwable failure) {
            return failure;
        }
    }

    /** Whether a failure reaches someone without the uncaught-exception handler. */
    boolean keepsFailure() {
        return false;
    }

    @Override
    public void run() {
        Throwable failure = perform(null);
        if (failure != null && !keepsFailure()) {
            throw Envelope.<RuntimeException>rethrow(failure);
        }
    }

    /** Throws a task's failure unchanged, as a direct call of the task would have. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <T extends Throwable> T rethrow(Throwable failure) throws T {
        throw (T) failure;
    }

    /** Called by the worker after a run. Returns the next task of the same key, which the worker then holds. */
    @Nullable
    Envelope afterRun() {
        Terms own = terms;
        if (own == own.engine.plainTerms) {
            return null;
        }
        Envelope next = lane == null ? null : own.engine.keys.passTurn(this);
        settle(own.engine.plainTerms);
        return next;
    }

    private void settle(Terms remaining) {
        LeasedPool lease = terms.lease;
        terms = remaining;
        if (lease != null) {
            loader = null;
            lease.taskEnded();
        }
    }

    /** Ends the pool's responsibility for a task that no worker ran. A second call does nothing. */
    static void release(Runnable task) {
        if (task instanceof Envelope envelope) {
            Terms own = envelope.terms;
            own.engine.keys.giveUpTurn(envelope);
            // The context stays, for whoever is given the task to run.
            envelope.settle(own.engine.plainTerms.withContext(own.context));
        }
    }

    /** Returns the object by which the submitter knows a task: what it gave to execute, or the future it got. */
    static Runnable visible(Runnable task) {
        return task instanceof Envelope envelope && !(task instanceof TaskFuture)
                ? (Runnable) envelope.userObject()
                : task;
    }

    static @Nullable LeasedPool leaseOf(Runnable task) {
        return task instanceof Envelope envelope ? envelope.terms.lease : null;
    }

    /** Returns since when a task could have run, or 0 if that is not known. */
    static long waitingSince(Runnable task) {
        if (task instanceof TimerFuture<?> timer) {
            return timer.due;
        }
        return task instanceof Envelope envelope ? envelope.terms.submittedAt : 0;
    }

    static boolean hasKey(Runnable task) {
        return task instanceof Envelope envelope && envelope.terms.key != null;
    }

    /** Names a task without calling any of the user's code. */
    static String describe(Runnable task) {
        return Tasks.userObject(task).getClass().getName();
    }

    @Override
    protected final int priority() {
        return terms.priority;
    }

    @Override
    protected final String owner() {
        LeasedPool lease = terms.lease;
        return lease == null ? "" : lease.owner;
    }

    @Override
    protected final Object userObject() {
        Object task = body;
        return task == null ? this : task;
    }
}
