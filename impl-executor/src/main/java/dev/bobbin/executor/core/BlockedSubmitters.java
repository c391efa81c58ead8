package dev.bobbin.executor.core;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.spi.ShortLock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The submitters that wait for room. Each joins the lines for the events that could help it, and an event wakes the
 * oldest of one line, so one freed place wakes one waiter that can use it.
 *
 * <p>A submitter joins and then tries again; whoever makes room does that and then looks at the line. So one of the two
 * sees the other. Waking needs no memory, and throws nothing.
 */
public final class BlockedSubmitters {
    private final ShortLock lock = new ShortLock();
    private final SubmitterLine everyone = new SubmitterLine();

    /** Those whose task could start: a place in the queue helps them, and so does an idle worker. */
    private final SubmitterLine forWorker = new SubmitterLine();

    /** Those whose task must wait for its key or owner, whom only a place helps. */
    private final SubmitterLine forPlace = new SubmitterLine();

    @GuardedBy("lock")
    private long arrivals;

    /** One wait of one submitter. */
    static final class Waiter {
        private final Thread thread = Thread.currentThread();
        private final List<SubmitterLine.Link> links = new ArrayList<>(4);
        private long arrival;

        /** The line through which it was woken. It is in no line after that. */
        private volatile @Nullable SubmitterLine wokenBy;

        /** Returns when woken, interrupted, or at the deadline. */
        void await(long deadline) {
            while (wokenBy == null && !thread.isInterrupted() && Clock.parkUntil(this, deadline)) {
                // A park may return early.
            }
        }
    }

    boolean isEmpty() {
        return everyone.isEmpty();
    }

    /** Joins the lines that suit an obstacle. The caller must then try again, and {@link #leave} whatever happens. */
    Waiter join(Verdict obstacle, @Nullable SubmitterLine ofKey, @Nullable SubmitterLine ofOwner) {
        Waiter waiter = new Waiter();
        SubmitterLine general =
                obstacle == Verdict.POOL_FULL ? forWorker : obstacle == Verdict.NO_PLACE_TO_WAIT ? forPlace : null;
        for (SubmitterLine line : new @Nullable SubmitterLine[] {everyone, general, ofKey, ofOwner}) {
            if (line != null) {
                waiter.links.add(new SubmitterLine.Link(waiter, line));
            }
        }
        lock.lock();
        try {
            waiter.arrival = arrivals++;
            for (int i = 0; i < waiter.links.size(); i++) {
                waiter.links.get(i).join();
            }
        } finally {
            lock.unlock();
        }
        return waiter;
    }

    /**
     * Ends a wait.
     *
     * @param passOn whether the event that woke this waiter, if one did, may still be of use to the next
     */
    void leave(Waiter waiter, boolean passOn) {
        if (waiter.wokenBy == null) {
            lock.lock();
            try {
                if (waiter.wokenBy == null) {
                    unlink(waiter);
                    return;
                }
            } finally {
                lock.unlock();
            }
        }
        SubmitterLine line = waiter.wokenBy;
        if (passOn && (line == forWorker || line == forPlace)) {
            placeFreed();
        } else if (passOn && line != everyone) {
            wake(line);
        }
    }

    /** Called when a task has stopped waiting, in whatever way. */
    public void placeFreed() {
        if (!everyone.isEmpty()) {
            wakeOldest(forWorker, forPlace);
        }
    }

    void workerIdle() {
        wake(forWorker);
    }

    /** Wakes the oldest waiter of a line. */
    public void wake(@Nullable SubmitterLine line) {
        if (line != null && !line.isEmpty()) {
            wakeOldest(line, line);
        }
    }

    /** Called when the answer may have changed for all: at a shutdown, or a change of settings. */
    public void wakeAll() {
        long before;
        lock.lock();
        try {
            before = arrivals;
        } finally {
            lock.unlock();
        }
        // Those who join meanwhile have seen the change.
        while (everyone.oldest() instanceof Waiter oldest && oldest.arrival < before) {
            wake(everyone);
        }
    }

    private void wakeOldest(SubmitterLine one, SubmitterLine other) {
        Waiter chosen;
        lock.lock();
        try {
            Waiter ofOne = (Waiter) one.oldest();
            Waiter ofOther = (Waiter) other.oldest();
            chosen = ofOne == null || (ofOther != null && ofOther.arrival < ofOne.arrival) ? ofOther : ofOne;
            if (chosen == null) {
                return;
            }
            unlink(chosen);
            chosen.wokenBy = chosen == ofOne ? one : other;
        } finally {
            lock.unlock();
        }
        LockSupport.unpark(chosen.thread);
    }

    @GuardedBy("lock")
    private void unlink(Waiter waiter) {
        for (int i = 0; i < waiter.links.size(); i++) {
            waiter.links.get(i).leave();
        }
    }
}
