package dev.bobbin.executor;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The submitters that wait for room. Each is woken once for a freed place, and passes the signal on when it leaves. */
final class BlockedSubmitters {
    private final Set<Thread> threads = new LinkedHashSet<>();
    private volatile boolean any;

    /** Whether some waiter needs more than a free place, so that waking just one might wake the wrong one. */
    private boolean anyChoosy;

    /** The caller must try again after this and before it parks: room made earlier was not signalled to it. */
    synchronized void enlist(boolean choosy) {
        anyChoosy = choosy || (any && anyChoosy);
        threads.add(Thread.currentThread());
        any = true;
    }

    void leave() {
        boolean signalled;
        synchronized (this) {
            signalled = !threads.remove(Thread.currentThread());
            any = !threads.isEmpty();
        }
        if (signalled) {
            signal();
        }
    }

    /** Called after making room. */
    void signal() {
        if (any) {
            LockSupport.unpark(takeFirst());
        }
    }

    /** Acts as {@link #signal}, unless the caller is a waiter, whose own failed attempt made no room. */
    void signalOthers() {
        if (any && !includesCurrentThread()) {
            signal();
        }
    }

    private synchronized boolean includesCurrentThread() {
        return threads.contains(Thread.currentThread());
    }

    private synchronized @Nullable Thread takeFirst() {
        if (anyChoosy) {
            signalAll();
            return null;
        }
        Iterator<Thread> oldestFirst = threads.iterator();
        Thread first = oldestFirst.hasNext() ? oldestFirst.next() : null;
        threads.remove(first);
        any = !threads.isEmpty();
        return first;
    }

    synchronized void signalAll() {
        threads.forEach(LockSupport::unpark);
    }
}
