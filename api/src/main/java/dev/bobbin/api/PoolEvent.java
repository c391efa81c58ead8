package dev.bobbin.api;

import java.time.Instant;
import java.util.List;

/**
 * A change to a pool, or an alert about it. Every change is reported. Alerts are rate-limited, for each pool and kind.
 *
 * @param time when it was noticed
 * @param pool the pool's name
 * @param kind what happened
 * @param message the particulars, on one line
 * @param count for {@link Kind#REJECTING}, the tasks rejected since the last such event; for {@link Kind#STUCK}, the
 *     size of {@code stuck}; otherwise 0
 * @param stuck for {@link Kind#STUCK}, the tasks; otherwise empty
 */
public record PoolEvent(
        Instant time, String pool, Kind kind, String message, long count, List<PoolReport.StuckTask> stuck) {

    /** What can happen to a pool. */
    public enum Kind {
        /** It began to run under this name. A rename is {@link #REMOVED} and then this. */
        ADDED,
        /** It no longer runs under this name. */
        REMOVED,
        /** Its settings changed, and its parts stayed. */
        RECONFIGURED,
        /** A part was replaced, perhaps along with other settings. */
        SWAPPED,
        /** Alert: it cannot start; see {@link PoolStatus#WAITING} and {@link PoolStatus#INVALID}. */
        UNAVAILABLE,
        /** Alert: it runs on a stand-in. */
        DEGRADED,
        /** Alert: an edit was refused, and the last good settings keep serving. */
        EDIT_REFUSED,
        /** Alert: every thread it may have is busy, and its queue is nearly full. */
        SATURATED,
        /** Alert: tasks are reaching the rejection policy. */
        REJECTING,
        /** Alert: tasks have been running for longer than {@code stuckAfter}. */
        STUCK,
        /** Alert: all its workers wait for tasks that are queued in this same pool. */
        STARVED;

        /** Returns whether this says that something is wrong. */
        public boolean isAlert() {
            return compareTo(UNAVAILABLE) >= 0;
        }
    }
}
