package dev.bobbin.executor.control;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.core.WaitingTasks;
import dev.bobbin.executor.stats.Statistics;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.Threads;
import dev.bobbin.executor.sync.TimerThread;
import dev.bobbin.executor.task.Drops;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.TaskFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Tells the waiters of expired futures. Cancelling one can run the user's callbacks, for any length of time, so it is done
 * on threads that have nothing else to do. There is one while the callbacks are quick, and more while they are not.
 */
public final class ExpiredTasks implements TimerThread.Duty, Runnable {
    private static final long CHECK_INTERVAL = 2 * Clock.MILLISECOND;

    /** A thread that gets through fewer between two checks is held up by callbacks. */
    private static final int QUICK = 20;

    private static final int MOST_THREADS = 1024;
    private static final long LINGER_MILLIS = 1000;

    private final PoolState state;
    private final WaitingTasks waiting;
    private final Statistics statistics;
    private final Threads threadMaker;
    private final TimerThread timerThread;

    @GuardedBy("this")
    private @Nullable Envelope first;

    @GuardedBy("this")
    private @Nullable Envelope last;

    @GuardedBy("this")
    private int queued;

    @GuardedBy("this")
    private int threads;

    @GuardedBy("this")
    private long takenSinceCheck;

    @GuardedBy("this")
    private long checkedAt;

    /** The tasks that are queued here or being dropped. */
    private final AtomicInteger unfinished = new AtomicInteger();

    public ExpiredTasks(
            PoolState state,
            WaitingTasks waiting,
            Statistics statistics,
            Threads threadMaker,
            TimerThread timerThread) {
        this.state = state;
        this.waiting = waiting;
        this.statistics = statistics;
        this.threadMaker = threadMaker;
        this.timerThread = timerThread;
    }

    /** Takes a task over. Needs no memory, and throws nothing. */
    void add(Envelope task) {
        unfinished.incrementAndGet();
        if (enqueue(task)) {
            try {
                timerThread.wakeBy(Clock.now() + CHECK_INTERVAL);
            } catch (Throwable noThread) {
                // The supervisor calls for that thread again with the next task.
            }
        }
    }

    /** Returns whether the task is the only one. */
    private synchronized boolean enqueue(Envelope task) {
        if (last == null) {
            first = task;
        } else {
            last.next = task;
        }
        last = task;
        if (queued++ > 0) {
            return false;
        }
        checkedAt = Clock.now();
        takenSinceCheck = 0;
        notifyAll();
        startThreads(threads == 0 ? 1 : 0);
        return true;
    }

    @Override
    public boolean needsThread() {
        return unfinished.get() > 0;
    }

    @Override
    public synchronized long perform(long now) {
        if (queued == 0) {
            return Clock.NEVER;
        }
        if (now >= checkedAt + CHECK_INTERVAL) {
            boolean heldUp = takenSinceCheck <= (long) QUICK * threads && unfinished.get() - queued >= threads;
            startThreads(heldUp ? Math.min(Math.max(threads, 1), Math.min(queued, MOST_THREADS - threads)) : 0);
            checkedAt = now;
            takenSinceCheck = 0;
        }
        return checkedAt + CHECK_INTERVAL;
    }

    @GuardedBy("this")
    private void startThreads(int count) {
        try {
            for (int i = 0; i < count; i++) {
                threadMaker.plain("bobbin-expiry-" + state.name(), true, this).start();
                threads++;
            }
        } catch (Throwable noThread) {
            // The next check tries again.
        }
    }

    @Override
    public void run() {
        for (Envelope task = take(); task != null; task = take()) {
            try {
                drop(task);
            } finally {
                unfinished.decrementAndGet();
            }
            try {
                waiting.afterRemoval();
            } catch (Throwable fault) {
                state.warn("an expired task was dropped, and then something failed", fault);
            }
        }
    }

    private void drop(Envelope task) {
        if (task instanceof TaskFuture) {
            waiting.drop(task);
        } else if (Drops.isForeignAndCancelled(task)) {
            Envelope.release(task);
        } else {
            statistics.expired.incrementAndGet();
            waiting.drop(task);
        }
    }

    /** Returns null when this thread is to leave. */
    private synchronized @Nullable Envelope take() {
        if (first == null && threads == 1 && state.isRunning()) {
            awaitMore();
        }
        Envelope task = first;
        if (task == null) {
            threads--;
            return null;
        }
        first = task.next;
        task.next = null;
        last = --queued == 0 ? null : last;
        takenSinceCheck++;
        return task;
    }

    @SuppressWarnings("WaitNotInLoop") // A thread that wakes for nothing just leaves sooner.
    private synchronized void awaitMore() {
        try {
            Thread.interrupted();
            wait(LINGER_MILLIS);
        } catch (InterruptedException | OutOfMemoryError cutShort) {
            // The caller looks at the list either way.
        }
    }
}
