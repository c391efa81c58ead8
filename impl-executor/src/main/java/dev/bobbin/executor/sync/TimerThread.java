package dev.bobbin.executor.sync;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.spi.Backoff;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The thread that keeps a pool's time, so that timers and deadlines act even when every worker is stuck. It runs no task
 * and no callback. It starts on first need, outlives any failure of its duties, and leaves when none of them needs it.
 */
public final class TimerThread implements Runnable {
    private static final long LINGER = Clock.SECOND;
    private static final long RETRY = 10 * Clock.MILLISECOND;

    /** The most that a wait for an exact time is cut short, and then made up by yielding. */
    private static final long LONGEST_LEAD = 100 * Clock.MICROSECOND;

    /** The threads that are running, for {@link Clock#advance}. */
    private static final Set<Thread> RUNNING = ConcurrentHashMap.newKeySet();

    /** Something to be done at times of its own choosing. */
    public interface Duty {
        /** Does what is due, and returns when to be called again. May be called earlier, and again after it threw. */
        long perform(long now);

        /** Whether the thread must stay, though nothing is due, because it could not be started later without loss. */
        default boolean needsThread() {
            return false;
        }
    }

    private final Threads threads;
    private final Supplier<String> poolName;
    private volatile Duty[] duties = {};

    /** The thread looks at its duties again no later than this. Written under the monitor. */
    private volatile long wakeAt = Clock.NEVER;

    @GuardedBy("this")
    private @Nullable Thread thread;

    private volatile boolean stopped;

    /** The latest time that was asked for exactly. A race on it costs some microseconds. */
    private volatile long exactTime;

    // Only the thread itself touches these.
    private long lead;
    private boolean failing;

    public TimerThread(Threads threads, Supplier<String> poolName) {
        this.threads = threads;
        this.poolName = poolName;
    }

    public synchronized void add(Duty duty) {
        Duty[] more = Arrays.copyOf(duties, duties.length + 1);
        more[more.length - 1] = duty;
        duties = more;
    }

    /**
     * Called after giving a duty something to do. The thread clears {@link #wakeAt} before it looks at its duties, so it
     * either sees the work or is woken.
     *
     * @throws OutOfMemoryError if the thread could not be started
     */
    public void wakeBy(long time) {
        if (time < wakeAt) {
            advanceTo(time);
        }
    }

    /** Acts as {@link #wakeBy} for a time at which being some microseconds late matters. */
    public void wakeExactlyBy(long time) {
        if (time < wakeAt) {
            exactTime = time;
            advanceTo(time);
        }
    }

    /** Acts as {@link #wakeBy}, but starts no thread. */
    public synchronized void wakeByIfRunning(long time) {
        if (thread != null) {
            wakeBy(time);
        }
    }

    private synchronized void advanceTo(long time) {
        if (thread == null && !stopped) {
            Thread started = threads.plain("bobbin-timer-" + poolName.get(), true, this);
            started.start();
            thread = started;
        }
        if (time < wakeAt) {
            wakeAt = time;
            if (thread != Thread.currentThread()) {
                LockSupport.unpark(thread);
            }
        }
    }

    /** Ends the thread for good. */
    public synchronized void stop() {
        stopped = true;
        LockSupport.unpark(thread);
    }

    static void wakeAll() {
        RUNNING.forEach(LockSupport::unpark);
    }

    @Override
    public void run() {
        Thread self = Thread.currentThread();
        for (int faults = 0; ; ) {
            try {
                RUNNING.add(self);
                while (awaitDuty()) {
                    performDuties();
                }
                RUNNING.remove(self);
                return;
            } catch (Throwable fault) {
                if (!isCurrent()) {
                    return;
                }
                wakeAtOnce();
                Backoff.awaitPeer(faults++);
            }
        }
    }

    private synchronized boolean isCurrent() {
        return thread == Thread.currentThread() && !stopped;
    }

    private synchronized void wakeAtOnce() {
        wakeAt = 0;
    }

    private void performDuties() {
        long next = Clock.NEVER;
        for (Duty duty : duties) {
            long time;
            try {
                time = duty.perform(Clock.now());
            } catch (Throwable fault) {
                // The other duties must not wait for this one to recover.
                time = Clock.now() + RETRY;
                reportOnce(fault);
            }
            next = Math.min(next, time);
        }
        wakeBy(next);
    }

    private void reportOnce(Throwable fault) {
        if (!failing) {
            failing = true;
            Log.warn(poolName.get(), "the timer thread met a failure, and will try again", fault);
        }
    }

    /** Returns false when the thread is to leave. */
    private boolean awaitDuty() {
        long leaveAt = Clock.in(LINGER);
        while (!stopped) {
            long time = wakeAt;
            if (time != Clock.NEVER) {
                if (sleepUntil(time)) {
                    clearAlarm();
                    return true;
                }
            } else if (sleepUntil(leaveAt)) {
                if (tryLeave()) {
                    return false;
                }
                leaveAt = Clock.in(LINGER);
            }
        }
        return false;
    }

    private synchronized void clearAlarm() {
        wakeAt = Clock.NEVER;
    }

    private synchronized boolean tryLeave() {
        for (Duty duty : duties) {
            if (duty.needsThread()) {
                return false;
            }
        }
        if (wakeAt == Clock.NEVER) {
            thread = null;
        }
        return thread == null;
    }

    /**
     * Waits for a part of the way, and returns true if the time had come already. Systems wake a thread late on purpose,
     * by 50 µs on Linux, so for an exact time the thread asks to be woken that much sooner. That pays for the second
     * wake-up that a timer needs, its worker's.
     */
    private boolean sleepUntil(long time) {
        long now = Clock.now();
        if (now >= time) {
            return true;
        }
        Thread.interrupted();
        long early = time == exactTime ? time - lead : time;
        if (now >= early) {
            // Not a yield, which on a crowded machine would make the timer a whole time slice late.
            Thread.onSpinWait();
            return false;
        }
        LockSupport.parkNanos(this, early - now);
        long overslept = Clock.now() - early;
        if (overslept >= 0) {
            // Falls fast and rises slowly, so it stays near the least that the system oversleeps.
            lead += (Math.min(overslept, LONGEST_LEAD) - lead) / (overslept < lead ? 2 : 8);
        }
        return false;
    }
}
