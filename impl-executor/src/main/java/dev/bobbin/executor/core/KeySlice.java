package dev.bobbin.executor.core;

import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.Heartbeat;

/**
 * Says for how long one worker may go on with a busy key while other tasks wait. Sending each of the key's tasks through
 * the queue would cost more than a tiny task does, so a worker that has sent one there keeps the next for a moment.
 *
 * <p>Reading the clock for each would cost as much. It is read at doubling intervals, and whenever the heartbeat shows
 * that a task was long.
 */
final class KeySlice {
    private static final long LENGTH = 20 * Clock.MICROSECOND;

    private final Heartbeat heartbeat;
    private long end;
    private int tasks;
    private int nextCheck;
    private int seenBeat;

    KeySlice(Heartbeat heartbeat) {
        this.heartbeat = heartbeat;
    }

    /** Returns whether the worker may keep one more task. After a no, a new slice begins. */
    boolean goesOn() {
        if (++tasks < nextCheck && heartbeat.beat() == seenBeat) {
            return true;
        }
        long now = Clock.now();
        if (now >= end) {
            end = now + LENGTH;
            tasks = 0;
            nextCheck = 0;
            return false;
        }
        seenBeat = heartbeat.beat();
        nextCheck = tasks > 1 && heartbeat.request(now) ? 2 * tasks : 0;
        return true;
    }
}
