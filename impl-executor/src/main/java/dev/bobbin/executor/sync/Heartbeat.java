package dev.bobbin.executor.sync;

import com.google.errorprone.annotations.concurrent.GuardedBy;

/**
 * A coarse clock: a number that changes every few milliseconds while someone asks for that. Reading it costs nothing, so a
 * worker that runs tiny tasks can read it after each, and the real clock only when it has changed.
 */
public final class Heartbeat implements TimerThread.Duty {
    private static final long INTERVAL = 2 * Clock.MILLISECOND;

    /** It goes on for this many beats after it was last asked for, so that bursts need not wake the thread each. */
    private static final int SPARE_BEATS = 4;

    private final TimerThread thread;
    private volatile int beat;
    private volatile int beatsLeft;
    private volatile long failedUntil;

    @GuardedBy("this")
    private boolean added;

    public Heartbeat(TimerThread thread) {
        this.thread = thread;
    }

    public int beat() {
        return beat;
    }

    /** Makes sure of the next beat, which the caller has read {@link #beat} for. False if no thread can be had. */
    public boolean request(long now) {
        return beatsLeft == SPARE_BEATS || (now >= failedUntil && start(now));
    }

    private synchronized boolean start(long now) {
        try {
            if (!added) {
                thread.add(this);
                added = true;
            }
            thread.wakeBy(now + INTERVAL);
            beatsLeft = SPARE_BEATS;
            return true;
        } catch (Throwable noThread) {
            failedUntil = now + Clock.SECOND;
            return false;
        }
    }

    @Override
    public synchronized long perform(long now) {
        if (beatsLeft == 0) {
            return Clock.NEVER;
        }
        beat = beat + 1;
        beatsLeft = beatsLeft - 1;
        return now + INTERVAL;
    }
}
