package dev.bobbin.executor.task;

import dev.bobbin.spi.ContextPropagator.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * What a task was submitted with. The tasks of one view share one instance; a task that carries a time or a context has
 * a copy of its own.
 */
public final class Terms {
    public final TaskHost host;

    /** The lease that counts the task. */
    public final @Nullable Account account;

    public final int priority;
    public final @Nullable Object key;

    /** Empty for none. */
    public final String owner;

    public final @Nullable Snapshot context;

    /** When the task was submitted, or 0 if nobody needs to know. */
    public final long submittedAt;

    /** How many tasks its wait stands for in the statistics; 0 if it is not timed. */
    public final int weight;

    /** Whether {@code queueTimeout} was in force when it was submitted. */
    public final boolean expires;

    /** Set while the task waits past {@code queueTimeout} and cannot be dropped. Only its holder touches this. */
    boolean overdue;

    public Terms(TaskHost host) {
        this(host, null, 0, null, "");
    }

    private Terms(TaskHost host, @Nullable Account account, int priority, @Nullable Object key, String owner) {
        this.host = host;
        this.account = account;
        this.priority = priority;
        this.key = key;
        this.owner = owner;
        context = null;
        submittedAt = 0;
        weight = 0;
        expires = false;
    }

    private Terms(Terms view, @Nullable Snapshot context, long submittedAt, int weight, boolean expires) {
        host = view.host;
        account = view.account;
        priority = view.priority;
        key = view.key;
        owner = view.owner;
        this.context = context;
        this.submittedAt = submittedAt;
        this.weight = weight;
        this.expires = expires;
    }

    public Terms withAccount(Account lease, String holder) {
        return new Terms(host, lease, priority, key, holder);
    }

    public Terms withPriority(int newPriority) {
        return new Terms(host, account, newPriority, key, owner);
    }

    public Terms withKey(Object newKey) {
        return new Terms(host, account, priority, newKey, owner);
    }

    public Terms withOwner(String newOwner) {
        return new Terms(host, account, priority, key, newOwner);
    }

    /** Returns a copy for one task. */
    public Terms forTask(@Nullable Snapshot snapshot, long now, int sampleWeight, boolean mayExpire) {
        return new Terms(this, snapshot, now, sampleWeight, mayExpire);
    }
}
