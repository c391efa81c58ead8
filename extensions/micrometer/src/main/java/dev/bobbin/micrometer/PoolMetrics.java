package dev.bobbin.micrometer;

import dev.bobbin.api.PoolStats;
import dev.bobbin.api.RunState;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.micrometer.internal.PoolMeters;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Reports one pool under the {@code executor.*} names of Micrometer's {@code ExecutorServiceMetrics}. The pool is not
 * wrapped: the meters read its statistics when the registry asks.
 *
 * <p>The tag {@code name} is the pool's name. The first reading after a rename moves the meters to the new name, and the
 * first one after termination removes them.
 */
public final class PoolMetrics implements MeterBinder, AutoCloseable {
    private final ThreadPool pool;
    private final Tags tags;
    private final ReentrantLock lock = new ReentrantLock();
    private final IdentityHashMap<MeterRegistry, PoolMeters> bound = new IdentityHashMap<>();
    private String boundName;

    /** Reports a pool with no tag but its name. */
    public PoolMetrics(ThreadPool pool) {
        this(pool, Tags.empty());
    }

    /** Reports a pool with further tags. */
    public PoolMetrics(ThreadPool pool, Iterable<Tag> tags) {
        this.pool = pool;
        this.tags = Tags.of(tags);
        this.boundName = pool.name();
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        lock.lock();
        try {
            followPool();
            bound.computeIfAbsent(registry, this::register);
        } finally {
            lock.unlock();
        }
    }

    /** Takes the meters out of every registry. The pool is left as it is. */
    @Override
    public void close() {
        lock.lock();
        try {
            bound.values().forEach(PoolMeters::remove);
            bound.clear();
        } finally {
            lock.unlock();
        }
    }

    private PoolMeters register(MeterRegistry registry) {
        return PoolMeters.register(registry, boundName, tags, this::read, () -> Optional.of(pool.config()));
    }

    private Optional<PoolStats> read() {
        // A registry may read a meter while it adds or removes one, under a lock of its own: never wait or re-enter.
        if (!lock.isHeldByCurrentThread() && lock.tryLock()) {
            try {
                followPool();
            } finally {
                lock.unlock();
            }
        }
        return Optional.of(pool.stats());
    }

    private void followPool() {
        String name = pool.name();
        if (pool.runState() == RunState.TERMINATED) {
            close();
        } else if (!name.equals(boundName)) {
            boundName = name;
            bound.values().forEach(PoolMeters::remove);
            bound.replaceAll((registry, removed) -> register(registry));
        }
    }
}
