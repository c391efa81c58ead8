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
 */
final class BlockedSubmitters {
    private final Map<Object, Set<Thread>> groups = new HashMap<>();
    private final SpinBudget spin = new SpinBudget();
    private volatile boolean any;

    /** Tries again for a moment before the caller settles down to wait, unless that would jump the line. */
    boolean spinFor(SpinBudget.Awaited admitted, long atMost) {
        return !any && spin.spinFor(admitted, atMost);
    }

    /** The caller must try again after this and before it parks: room made earlier was not signalled to it. */
    synchronized void enlist(Object group) {
        groups.computeIfAbsent(group, unused -> new LinkedHashSet<>()).add(Thread.currentThread());
        any = true;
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

    /** Called after making room. */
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
    }

    synchronized void signalAll() {
        groups.values().forEach(threads -> threads.forEach(LockSupport::unpark));
        groups.clear();
        any = false;
    }
}
