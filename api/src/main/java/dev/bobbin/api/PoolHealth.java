package dev.bobbin.api;

import java.util.List;

/**
 * Whether the pools can do their work.
 *
 * @param status the worst of the findings
 * @param findings one for each pool and cause; a pool with nothing wrong has one that is {@link Status#OK}
 */
public record PoolHealth(Status status, List<Finding> findings) {
    /** How bad it is, from best to worst. */
    public enum Status {
        /** Nothing is wrong. */
        OK,
        /** Tasks run, but something needs attention. */
        WARN,
        /** A pool waits for a part, and starts when that comes. */
        UNAVAILABLE,
        /** A pool does no work, and will not until someone acts. */
        CRITICAL
    }

    /**
     * One cause.
     *
     * @param pool the pool's name; empty if this is about no one pool
     * @param status how bad it is
     * @param message the cause, on one line
     */
    public record Finding(String pool, Status status, String message) {}
}
