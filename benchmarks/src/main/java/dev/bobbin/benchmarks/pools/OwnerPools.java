package dev.bobbin.benchmarks.pools;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.Pools;
import io.github.resilience4j.bulkhead.ThreadPoolBulkhead;
import io.github.resilience4j.bulkhead.ThreadPoolBulkheadConfig;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.threadly.concurrent.wrapper.limiter.ExecutorLimiter;

/** Pools of four threads whose lanes are owners, each of which may hold two. */
public final class OwnerPools {
    private static final Shape SHAPE = Shape.unbounded(4);
    private static final int LIMIT = 2;

    private OwnerPools() {}

    /** Returns Bobbin with {@code owner.maxThreads}. */
    public static Pool bobbin() {
        ManagedPool pool = Pools.create(BobbinPools.config(SHAPE, Map.of("owner.maxThreads", String.valueOf(LIMIT))));
        return BobbinPools.of(pool).withLanes(owner -> BobbinPools.view(pool, "withOwner", String.class, "o" + owner));
    }

    /** Returns threadly's pool with a limiter for each owner. */
    public static Pool threadly() {
        Pool pool = LibraryPools.threadly(SHAPE);
        return pool.withLanes(owner -> new ExecutorLimiter(pool.service(), LIMIT));
    }

    /** Returns one of resilience4j's bulkheads for each owner. */
    public static Pool bulkheads(int queueCapacity) {
        Bulkheads bulkheads = new Bulkheads(queueCapacity);
        return Peer.none().stopping(bulkheads::closeAll).withLanes(owner -> bulkheads.of(owner)::submit);
    }

    /** Returns bulkheads for more owners than could each have a thread. One thread must do all the submitting. */
    public static Pool cachedBulkheads(int queueCapacity) {
        Bulkheads bulkheads = new Bulkheads(queueCapacity);
        return Peer.none()
                .stopping(bulkheads::closeAll)
                .withLanes(owner -> task -> bulkheads.of(owner).submit(task));
    }

    /** Keeps open the bulkheads that were used last. */
    private static final class Bulkheads {
        private static final int MOST_OPEN = 256;

        private final Map<Integer, ThreadPoolBulkhead> open = new LinkedHashMap<>(MOST_OPEN, 0.75f, true);
        private final ThreadPoolBulkheadConfig config;

        Bulkheads(int queueCapacity) {
            config = ThreadPoolBulkheadConfig.custom()
                    .maxThreadPoolSize(LIMIT)
                    .coreThreadPoolSize(LIMIT)
                    .queueCapacity(queueCapacity)
                    .build();
        }

        ThreadPoolBulkhead of(int owner) {
            closeDownTo(MOST_OPEN);
            return open.computeIfAbsent(owner, key -> ThreadPoolBulkhead.of("o" + key, config));
        }

        void closeAll() {
            closeDownTo(0);
        }

        private void closeDownTo(int size) {
            while (open.size() > size) {
                Iterator<ThreadPoolBulkhead> oldest = open.values().iterator();
                try {
                    oldest.next().close();
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
                oldest.remove();
            }
        }
    }
}
