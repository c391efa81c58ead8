package dev.bobbin.executor.task;

import dev.bobbin.spi.ContextPropagator.Scope;
import dev.bobbin.spi.QueuedTask;
import dev.bobbin.spi.Tasks;
import org.jspecify.annotations.Nullable;

/**
 * A task together with its terms. A task that needs none travels bare, and the static methods answer for both.
 *
 * <p>An envelope has one holder at a time: the submitter, then the place where it waits, then whoever took it out. The
 * last holder releases it, which settles its lease's count and lets the next task of its key or owner go ahead.
 */
public class Envelope extends QueuedTask {
    /** The user's task; null once a future no longer needs it. */
    @Nullable
    Object body;

    private Terms terms;

    /** The submitter's context class loader, if the task came through a lease. */
    private @Nullable ClassLoader loader;

    /** Whether the task is in its lease's count. */
    private boolean counted;

    /** Set from admission to release, if the task has a key or its owner is being counted. */
    public @Nullable Ticket ticket;

    /** Lets the holder keep tasks in a list without asking for memory. */
    public @Nullable Envelope next;

    public Envelope(Object body, Terms terms) {
        this.body = body;
        this.terms = terms;
    }

    public final Terms terms() {
        return terms;
    }

    public final @Nullable ClassLoader loader() {
        return loader;
    }

    /**
     * Counts the task into its lease, if it has one. A submitter counts and then reads the lease's state, and shutdown
     * writes the state and then reads the count, so the task is either refused or waited for.
     */
    public final void enterAccount() {
        Account account = terms.account;
        if (account != null) {
            loader = Thread.currentThread().getContextClassLoader();
            account.taskBegan();
            counted = true;
            account.requireOpen();
        }
    }

    /**
     * Runs the task in its context, and returns what it threw.
     *
     * @param beforeResult called just before a future shows its result; it must not throw
     */
    public @Nullable Throwable perform(@Nullable Runnable beforeResult) {
        Terms own = terms;
        Scope scope = Contexts.enter(own);
        Throwable failure = attempt(body);
        Contexts.leave(own, scope);
        return failure;
    }

    /** Runs a bare task, and returns what it threw. */
    @SuppressWarnings("NullAway") // Only a future lets go of its body.
    public static @Nullable Throwable attempt(@Nullable Object task) {
        try {
            ((Runnable) task).run();
            return null;
        } catch (Throwable failure) {
            return failure;
        }
    }

    /** Whether a failure reaches someone without the uncaught-exception handler. */
    public boolean keepsFailure() {
        return false;
    }

    /** Runs the task outside the pool, as an executor that it was forwarded to does. */
    @Override
    public void run() {
        Throwable failure = perform(null);
        if (failure != null && !keepsFailure()) {
            throw Envelope.<RuntimeException>rethrow(failure);
        }
    }

    /** Throws a task's failure unchanged, as a direct call of the task would have. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T extends Throwable> T rethrow(Throwable failure) throws T {
        throw (T) failure;
    }

    /** Marks a task that has waited too long and cannot be dropped. Returns false if it was marked already. */
    public final boolean markOverdue() {
        boolean first = !terms.overdue;
        terms.overdue = true;
        return first;
    }

    /** Called when the task starts, or leaves the backlog in any other way. */
    public final void clearOverdue() {
        if (terms.overdue) {
            terms.overdue = false;
            terms.host.overdueTaskLeft();
        }
    }

    /** Releases a task that a worker ran. Returns the tasks that may go ahead now, which the worker then holds. */
    public @Nullable Envelope afterRun() {
        Terms plain = terms.host.plainTerms();
        if (terms == plain && ticket == null) {
            return null;
        }
        Ticket own = ticket;
        Envelope followers = own == null ? null : own.finish(false);
        ticket = null;
        settle();
        // A future that someone keeps must not keep its key or its context.
        terms = plain;
        return followers;
    }

    /** Releases a task that no worker ran. It keeps its context and owner, for whoever is given it to run. */
    void release() {
        giveUpPlace();
        settle();
    }

    /** Lets other tasks go ahead of one that will not run. A second call does nothing. */
    public final void giveUpPlace() {
        clearOverdue();
        Ticket own = ticket;
        if (own != null) {
            own.giveUp();
            ticket = null;
        }
    }

    private void settle() {
        Account account = terms.account;
        if (counted && account != null) {
            counted = false;
            loader = null;
            account.taskEnded();
        }
    }

    /** Ends the pool's responsibility for a task that no worker ran. A second call does nothing. */
    public static void release(Runnable task) {
        if (task instanceof Envelope envelope) {
            envelope.release();
        }
    }

    /** Returns the object by which the submitter knows the task: what it gave to execute, or the future it got. */
    @SuppressWarnings("NullAway") // Only a future lets go of its body.
    Runnable visible() {
        // A task that another pool forwarded is an envelope inside an envelope.
        return visible((Runnable) body);
    }

    public static Runnable visible(Runnable task) {
        return task instanceof Envelope envelope ? envelope.visible() : task;
    }

    /** Returns when a timer is due, or 0 for any other task. */
    public long dueAt() {
        return 0;
    }

    /** Returns whether this is a timer whose place in line is that of its due time, however long ago that was. */
    public boolean keepsItsPlace() {
        return false;
    }

    /** Returns since when a task could have run, or 0 if that is not known. */
    public static long waitingSince(Runnable task) {
        return task instanceof Envelope envelope ? Math.max(envelope.dueAt(), envelope.terms.submittedAt) : 0;
    }

    public static boolean isTimer(Runnable task) {
        return task instanceof Envelope envelope && envelope.dueAt() != 0;
    }

    public static @Nullable Account accountOf(Runnable task) {
        return task instanceof Envelope envelope ? envelope.terms.account : null;
    }

    public static @Nullable Ticket ticketOf(Runnable task) {
        return task instanceof Envelope envelope ? envelope.ticket : null;
    }

    /** Counts a task against its owner's threads from the moment that a worker is found for it. */
    public static void markStarted(Runnable task) {
        Ticket own = ticketOf(task);
        if (own != null) {
            own.start();
        }
    }

    /** Names a task without calling any of the user's code. */
    public static String describe(Runnable task) {
        return Tasks.userObject(task).getClass().getName();
    }

    @Override
    protected final int priority() {
        return terms.priority;
    }

    @Override
    protected final String owner() {
        return terms.owner;
    }

    @Override
    protected final @Nullable Object key() {
        return terms.key;
    }

    @Override
    protected final int ownerThreads() {
        return terms.host.ownerThreads(terms.owner);
    }

    @Override
    protected final Object userObject() {
        Object task = body;
        return task == null ? this : task instanceof Envelope forwarded ? forwarded.userObject() : task;
    }
}
