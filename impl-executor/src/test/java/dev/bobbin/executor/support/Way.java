package dev.bobbin.executor.support;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Settings.queue;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolListener;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.spi.TaskQueues;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Every way to get an executor, and the JDK's two pools as a check on the tests themselves. */
public enum Way {
    JDK_POOL,
    JDK_SCHEDULED,
    FIXED,
    SINGLE,
    CACHED,
    SCHEDULED,
    STAND_IN,
    LINKED,
    ARRAY,
    PRIORITY,
    FAIR,
    ADAPTED,
    SYNCHRONOUS,
    EAGER,
    VIRTUAL,
    /** Parts given as instances, with a listener, a context and exact timing: all that leaves the fast path. */
    INSTANCES,
    LEASE,
    LEASE_ON_FAIR,
    PRIORITY_VIEW,
    LEASE_PRIORITY_VIEW,
    OWNER_VIEW,
    LIMITED_OWNER_VIEW,
    KEY_VIEW,
    LEASE_KEY_PRIORITY_VIEW;

    private static final Set<Way> UNQUEUED = EnumSet.of(CACHED, SYNCHRONOUS);
    private static final Set<Way> SERIAL = EnumSet.of(SINGLE, KEY_VIEW, LEASE_KEY_PRIORITY_VIEW);

    /** Opens the executor, and tells {@code owner} of the pool beneath it. */
    ExecutorService open(int threads, Consumer<ExecutorService> owner) {
        ExecutorService pool = pool(threads);
        owner.accept(pool);
        return switch (this) {
            case LEASE, LEASE_ON_FAIR -> leaseOf(pool);
            case PRIORITY_VIEW -> ((ThreadPool) pool).withPriority(5);
            case LEASE_PRIORITY_VIEW -> leaseOf(pool).withPriority(-5);
            case OWNER_VIEW, LIMITED_OWNER_VIEW -> ((ThreadPool) pool).withOwner("tenant");
            case KEY_VIEW -> ((ThreadPool) pool).withKey("key");
            case LEASE_KEY_PRIORITY_VIEW -> leaseOf(pool).withKey("key").withPriority(5);
            default -> pool;
        };
    }

    private ExecutorService pool(int threads) {
        String size = "core=" + threads + " max=" + threads;
        return switch (this) {
            case JDK_POOL -> Executors.newFixedThreadPool(threads);
            case JDK_SCHEDULED -> new ScheduledThreadPoolExecutor(threads);
            case FIXED -> Pools.fixed(threads);
            case SINGLE -> Pools.single();
            case CACHED -> Pools.cached();
            case SCHEDULED -> Pools.scheduled(threads);
            case STAND_IN, LINKED, ARRAY, PRIORITY, FAIR, ADAPTED ->
                Store.valueOf(name()).open(size);
            case SYNCHRONOUS -> Pools.create(config("core=1 max=10000 queue=synchronous"));
            case EAGER -> Pools.create(config("core=0 growth=eager max=" + threads));
            case VIRTUAL -> Pools.create(config(size + " factory=virtual"));
            case INSTANCES -> fromInstances(config(size + " timing=all"));
            case LEASE -> Pools.wire(config(size), Parts.none());
            case KEY_VIEW -> Pools.create(config("core=" + (threads + 1)));
            case LIMITED_OWNER_VIEW -> Pools.create(config("core=" + (threads + 1) + " owner.maxThreads=" + threads));
            case LEASE_ON_FAIR, OWNER_VIEW -> wired(config(size + " queue=fair"));
            case PRIORITY_VIEW, LEASE_PRIORITY_VIEW, LEASE_KEY_PRIORITY_VIEW -> wired(config(size + " queue=priority"));
        };
    }

    private static WiredPool wired(PoolConfig config) {
        return Pools.wire(config, Parts.none().withQueue(queue(config)));
    }

    private static ManagedPool fromInstances(PoolConfig config) {
        ManagedPool pool = Pools.create(
                config,
                Parts.none()
                        .withQueue(TaskQueues.fifo(config.queueCapacity()))
                        .withPolicy(rejection -> Outcome.REFUSED)
                        .withThreadFactory(Executors.defaultThreadFactory())
                        .withContext(List.of(new Baggage())));
        pool.addListener(new PoolListener() {});
        return pool;
    }

    private static Lease leaseOf(ExecutorService pool) {
        return ((WiredPool) pool).lease("consumer");
    }

    public static Stream<Way> all() {
        return Stream.of(values())
                .filter(way -> way != VIRTUAL || Runtime.version().feature() >= 21);
    }

    static Stream<Way> queueing() {
        return all().filter(way -> !UNQUEUED.contains(way));
    }

    /** Leaves out the JDK's scheduled pool, which wraps what {@code execute} is given. */
    static Stream<Way> queueingUnwrapped() {
        return queueing().filter(way -> way != JDK_SCHEDULED);
    }

    static Stream<Way> parallel() {
        return all().filter(way -> !SERIAL.contains(way));
    }

    static Stream<Way> scheduling() {
        return all().filter(way -> way != JDK_POOL);
    }
}
