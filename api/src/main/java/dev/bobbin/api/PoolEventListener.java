package dev.bobbin.api;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Hears of pools' changes and alerts, once it is registered as a service or given to {@link PoolAdmin#addListener}.
 *
 * <p>Each listener gets its events in order, one at a time, on a thread that serves no other listener meanwhile and runs
 * no pool's tasks. It may block and may call {@link PoolAdmin}. One that falls 10,000 events behind loses the oldest.
 */
@ConsumerType
@FunctionalInterface
public interface PoolEventListener {
    /** Takes one event. What it throws is logged. */
    void onEvent(PoolEvent event);
}
