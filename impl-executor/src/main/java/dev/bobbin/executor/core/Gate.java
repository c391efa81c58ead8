package dev.bobbin.executor.core;

import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.Ticket;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds back the tasks whose key or owner has as many tasks in the pool as it may, as the core sees it. A task that is
 * let through goes on like any other, and its {@link Ticket} lets the next one through when it ends.
 */
public interface Gate extends TaskStore {
    /** Finds a task's lanes now, for one that will enter later. */
    void register(Envelope task);

    /**
     * Decides about a new task. After {@link Verdict#PASSED_GATE} the caller must place it, or call {@link #undoEnter}.
     *
     * @param mayWait whether the pool has room for one more waiting task
     * @param replacing whether it takes the place of a task that was evicted for it, whatever else speaks against it
     */
    Verdict enter(Envelope task, boolean mayWait, boolean replacing);

    /** Takes back a task that passed, and then found no place in the pool. It may try again. */
    void undoEnter(Envelope task);

    /** Lets a task through, or holds it, however full the pool is. Returns whether it passed. Throws nothing. */
    boolean enterAccepted(Envelope task);

    /** Returns whether a task that a worker has taken may start. If not, it is held here. Throws nothing. */
    boolean tryStart(Envelope task);

    /** Returns about how many workers run an owner's tasks. Takes no lock. */
    int ownerThreads(String owner);

    /** Gives a task its key's turn, if no other has it, to run outside the pool. */
    boolean tryTakeTurn(Envelope task);

    /** Returns how many of the held tasks do not count against a newcomer, because another owner or key has crowded in. */
    int excessOfOthers(Runnable newcomer, boolean ofKeysToo);

    /** Returns the held task that has waited longest among those that match, or null. It stays in place. */
    @Nullable
    Envelope oldest(Runnable newcomer, Predicate<Runnable> filter);

    /** Returns whether two tasks have the same key, or the same owner with a limit on its threads. */
    boolean shareLane(Runnable one, Runnable other);

    /** Takes out one task, which keeps its key's turn if it has that. Returns false if it is not held. */
    boolean withdraw(Envelope task);

    /** Returns the line of submitters that wait on a task's owner, or else on its key. Null if it has none. */
    @Nullable
    SubmitterLine lineOf(Envelope task, boolean ofOwner);

    /** Returns the task that has the turn of this one's key, if this one waits for it, and otherwise this one. */
    Envelope turnHolderFor(Envelope task);

    /** Returns whether a task waits for its owner's limit. */
    boolean waitsForOwner(Envelope task);
}
