package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/** The settings and parts in force, in the form that the hot paths read. A change replaces the whole object. */
final class Wiring {
    final PoolConfig config;
    final Parts parts;
    final RejectionPolicy policy;
    final ThreadFactory factory;
    final List<ContextPropagator> propagators;
    final int core;
    final int max;
    final boolean eager;

    /** Even a pool without core threads needs one worker for what it has accepted. */
    final int coreOrOne;

    /** Below this many workers, a new task may call for a new worker. */
    final int floor;

    /** Idle workers leave until this many are left. */
    final int permanent;

    final long keepAlive;
    final long queueTimeout;
    final long runTimeout;
    final boolean timeAll;

    /** Whether every task carries something of its own, a time or a context. */
    final boolean marksEveryTask;

    /** Whether someone must look at the workers while they are busy. */
    final boolean supervised;

    @SuppressWarnings("unchecked") // Parts.withContext is the only way in.
    Wiring(PoolConfig config, Parts parts) {
        this.config = config;
        this.parts = parts;
        policy = (RejectionPolicy) parts.get(PartKind.POLICY);
        factory = (ThreadFactory) parts.get(PartKind.FACTORY);
        propagators = (List<ContextPropagator>) parts.get(PartKind.CONTEXT);
        core = config.core();
        max = config.max();
        eager = config.eager();
        coreOrOne = Math.max(core, 1);
        floor = eager ? max : coreOrOne;
        permanent = config.coreTimeout() ? 0 : core;
        keepAlive = Clock.nanos(config.keepAlive());
        queueTimeout = config.queueTimeout().map(Clock::nanos).orElse(Clock.NEVER);
        runTimeout = config.runTimeout().map(Clock::nanos).orElse(Clock.NEVER);
        timeAll = config.timeAll();
        marksEveryTask = timeAll || queueTimeout != Clock.NEVER || !propagators.isEmpty();
        supervised = queueTimeout != Clock.NEVER || runTimeout != Clock.NEVER || config.adaptive();
    }

    TaskQueue queue() {
        return (TaskQueue) parts.get(PartKind.QUEUE);
    }
}
