package dev.bobbin.executor;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * The submitters that wait for room. They wait in groups, since a freed place may suit only some: a queue can keep it
 * for one owner, or a task can need its key's turn. A signal wakes the oldest of each group, who passes it on when it
 * leaves.
 *
 * <p>Waking a submitter for every place that a worker frees would cost more than a short task. While the backlog lasts,
 * a task starts no later for being admitted later. So for the first moment of a wait only a worker that runs dry wakes
 * the submitter, who then finds the whole queue free.
 */
final class BlockedSubmitters {
    static final long PATIENCE = 200 * Clock.MICROSECOND;

    private final Map<Object, Set<Thread>> groups = new HashMap<>();
    private final SpinBudget spin;
    private volatile boolean any;

    /** Whether some waiter is past its first moment, and wants to hear of every freed place. */
    private volatile boolean anyImpatient;

    BlockedSubmitters(SpinBudget spin) {
        this.spin = spin;
    }

    /** Tries again for a moment before the caller settles down to wait, unless that would jump the line. */
    boolean spinFor(SpinBudget.Awaited admitted, long atMost) {
        return !any && spin.spinFor(admitted, atMost);
    }

    /** The caller must try again after this and before it parks: room made earlier was not signalled to it. */
    synchronized void enlist(Object group, boolean impatient) {
        groups.computeIfAbsent(group, unused -> new LinkedHashSet<>()).add(Thread.currentThread());
        any = true;
        anyImpatient |= impatient;
    }

    /** A signal shows in the list, because a lock on which the caller has waited since may have used up its unpark. */
    void awaitSignal(Object group, long nanos) {
        if (isEnlisted(group)) {
            LockSupport.parkNanos(this, nanos);
        }
    }

    private synchronized boolean isEnlisted(Object group) {
        return groups.getOrDefault(group, Set.of()).contains(Thread.currentThread());
    }

    synchronized void leave(Object group) {
        Set<Thread> threads = groups.get(group);
        if (threads != null && !threads.remove(Thread.currentThread())) {
            wakeOldest(threads);
        }
        dropEmptyGroups();
    }

    /** Called by a worker that has taken a task, and may well take another in a moment. */
    void signalImpatient() {
        if (anyImpatient) {
            wakeEachGroup(false);
        }
    }

    /** Called after making room in any other way. */
    void signal() {
        if (any) {
            wakeEachGroup(false);
        }
    }

    /** Acts as {@link #signal}, unless the caller is a waiter, whose own failed attempt made no room. */
    void signalOthers() {
        if (any) {
            wakeEachGroup(true);
        }
    }

    private synchronized void wakeEachGroup(boolean unlessWaiter) {
        if (!unlessWaiter || groups.values().stream().noneMatch(threads -> threads.contains(Thread.currentThread()))) {
            groups.values().forEach(BlockedSubmitters::wakeOldest);
            dropEmptyGroups();
        }
    }

    private static void wakeOldest(Set<Thread> threads) {
        Thread oldest = threads.iterator().next();
        threads.remove(oldest);
        LockSupport.unpark(oldest);
    }

    private void dropEmptyGroups() {
        groups.values().removeIf(Set::isEmpty);
        any = !groups.isEmpty();
        anyImpatient &= any;
    }

    synchronized void signalAll() {
        groups.values().forEach(threads -> threads.forEach(LockSupport::unpark));
        groups.clear();
        any = false;
    }
}
