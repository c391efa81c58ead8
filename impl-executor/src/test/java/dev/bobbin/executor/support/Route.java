package dev.bobbin.executor.support;

import static dev.bobbin.executor.support.Settings.change;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.WiredPool;

/** The kinds of place in which a task can wait for a pool's one busy thread. */
public enum Route {
    QUEUE,
    PRIORITY,
    LEASE,
    KEY,
    OWNER,
    LIMITED_OWNER,
    EVERYTHING;

    /** Returns a view of the pool that sends tasks this way. It may change the pool's settings. */
    public PoolView into(ManagedPool pool) {
        return switch (this) {
            case QUEUE -> pool;
            case PRIORITY -> pool.withPriority(1);
            case LEASE -> ((WiredPool) pool).lease("consumer");
            case KEY -> pool.withKey("key");
            case OWNER -> pool.withOwner("tenant");
            case LIMITED_OWNER -> {
                change(pool, "owner.tenant.maxThreads=1");
                yield pool.withOwner("tenant");
            }
            case EVERYTHING -> {
                change(pool, "owner.maxThreads=1");
                yield ((WiredPool) pool)
                        .lease("consumer")
                        .withOwner("tenant")
                        .withKey("key")
                        .withPriority(1);
            }
        };
    }
}
