package dev.bobbin.executor.core;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.Tasks;

/** Says why a task did not fit, in words that are true when they are read. */
public final class RefusalReasons {
    private final PoolState state;
    private final IdleWorkers idle;
    private final Workers workers;

    public RefusalReasons(PoolState state, IdleWorkers idle, Workers workers) {
        this.state = state;
        this.idle = idle;
        this.workers = workers;
    }

    String of(Runnable task, Verdict obstacle) {
        Settings settings = state.settings();
        if (obstacle == Verdict.OWNER_FULL) {
            String owner = Tasks.owner(task);
            return "the owner '" + owner + "' has as many tasks waiting as it may (owner.maxQueued="
                    + settings.config.ownerMaxQueued(owner) + ")";
        }
        if (obstacle == Verdict.BEHIND_OVERDUE || state.hasOverdueTasks()) {
            return "a task " + (obstacle == Verdict.BEHIND_OVERDUE ? "of the same key or owner " : "")
                    + "has waited longer than queueTimeout="
                    + settings.config.toMap().get("queueTimeout");
        }
        if (obstacle == Verdict.NO_PLACE_TO_WAIT) {
            return "it would have to wait " + cause(task, settings) + ", and the queue is full (queue.capacity="
                    + settings.capacity + ")";
        }
        int threads = state.workerCount();
        int busy = Math.max(0, threads - idle.count());
        return (busy < threads ? busy + " of its " : "its ") + threads + " threads are busy"
                + (threads < settings.max && workers.cannotStartThreads() ? ", no other can be started," : "")
                + " and its queue is full (max=" + settings.max + ", queue.capacity=" + settings.capacity + ")";
    }

    private static String cause(Runnable task, Settings settings) {
        String owner = Tasks.owner(task);
        int limit = settings.config.ownerMaxThreads(owner);
        String forOwner = "for a thread of the owner '" + owner + "' (owner.maxThreads=" + limit + ")";
        if (Tasks.key(task) == null) {
            return forOwner;
        }
        return limit == PoolConfig.UNBOUNDED ? "for its key" : "for its key or " + forOwner;
    }
}
