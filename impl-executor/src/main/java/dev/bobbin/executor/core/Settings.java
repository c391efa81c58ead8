package dev.bobbin.executor.core;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;

/** The settings and parts in force, in the form that the hot paths read. A change replaces the whole object. */
public final class Settings {
    public final PoolConfig config;
    public final TaskQueue queue;
    public final RejectionPolicy policy;
    public final ThreadFactory factory;
    public final List<ContextPropagator> propagators;
    public final int core;
    public final int max;
    final boolean eager;

    /** Even a pool without core threads needs one worker for what it has accepted. */
    public final int coreOrOne;

    /** Below this many workers, a new task may call for a new worker. */
    final int growBelow;

    /** Idle workers leave until this many are left. */
    public final int minWorkers;

    /** How many tasks may wait: 0 if the queue stores nothing, and {@link Integer#MAX_VALUE} for any number. */
    public final int capacity;

    public final boolean ordersByPriority;
    public final boolean sharesThreads;
    public final long keepAlive;
    public final long queueTimeout;
    public final long runTimeout;
    public final boolean timeAll;

    /** Whether every task carries something of its own, a time or a context. */
    public final boolean wrapsEveryTask;

    /** Whether the policy drops the oldest task, which it must then be able to tell. */
    final boolean evictsOldest;

    /** Whether the tasks of each owner are counted, for a limit or for the queue. */
    public final boolean countsOwners;

    public final boolean limitsOwners;

    /** Whether a limit could not be kept by looking at a task only when a worker gets to it. */
    public final boolean limitsWaitingTasks;

    /** Whether someone must look at the workers while they are busy. */
    public final boolean supervised;

    private final Origins origins;

    /** Knows where the parts came from. */
    public interface Origins {
        /** Names a part in a message. */
        String describe(PartKind kind);
    }

    public Settings(
            PoolConfig config,
            TaskQueue queue,
            RejectionPolicy policy,
            ThreadFactory factory,
            List<ContextPropagator> propagators,
            Origins origins) {
        this.config = config;
        this.queue = queue;
        this.policy = policy;
        this.factory = factory;
        this.propagators = propagators;
        this.origins = origins;
        core = config.core();
        max = config.max();
        eager = config.eager();
        coreOrOne = Math.max(core, 1);
        growBelow = eager ? max : coreOrOne;
        minWorkers = config.coreTimeout() ? 0 : core;
        capacity = queue.storesNothing() ? 0 : config.queueCapacity();
        ordersByPriority = queue.ordersByPriority();
        sharesThreads = queue.sharesThreads();
        keepAlive = Clock.nanos(config.keepAlive());
        queueTimeout = nanos(config.queueTimeout());
        runTimeout = nanos(config.runTimeout());
        timeAll = config.timeAll();
        wrapsEveryTask = timeAll || queueTimeout != Clock.NEVER || !propagators.isEmpty();
        evictsOldest = config.policy().equals("discard-oldest");
        countsOwners = sharesThreads || config.limitsOwners();
        limitsOwners = config.limitsOwners();
        limitsWaitingTasks = limitsOwners && (capacity == 0 || limitsQueued(config));
        supervised = queueTimeout != Clock.NEVER || runTimeout != Clock.NEVER || config.adaptive();
    }

    private static boolean limitsQueued(PoolConfig config) {
        return config.toMap().keySet().stream().anyMatch(key -> key.startsWith("owner.") && key.endsWith(".maxQueued"));
    }

    private static long nanos(Optional<Duration> limit) {
        return limit.isPresent() ? Clock.nanos(limit.get()) : Clock.NEVER;
    }

    /** Whether an owner's tasks are counted. Those that have no owner have no limit, but do share threads. */
    public boolean counts(String owner) {
        return countsOwners && (sharesThreads || !owner.isEmpty());
    }

    /** Whether the order of the backlog depends on more than arrival, so that no task may be let past it. */
    boolean ranksTasks() {
        return ordersByPriority || sharesThreads;
    }

    public String describe(PartKind kind) {
        return origins.describe(kind);
    }
}
