package dev.bobbin.executor.core;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.RunState;
import dev.bobbin.executor.sync.Log;
import dev.bobbin.executor.sync.PoolLock;
import dev.bobbin.executor.task.Terms;
import dev.bobbin.spi.TaskQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The facts that decide what becomes of a new task, and the lock under which they change.
 *
 * <p>From them follows {@link #fastPathQueue}, the one field that a submitter reads on the fast path. Every setter here
 * publishes it anew, so no caller has to remember to.
 */
public final class PoolState implements Supplier<String> {
    /**
     * For the rare events that must not overlap: a change of run state, of settings or of the number of workers, and any
     * move of waiting tasks.
     */
    public final PoolLock lock = new PoolLock();

    private volatile Settings settings;

    /** Only advances. */
    private volatile RunState runState = RunState.RUNNING;

    /** Includes workers whose thread is still being made. */
    private volatile int workerCount;

    private volatile @Nullable TaskQueue offerQueue;

    /** Whether some tasks wait outside the queue, or may, so that the queue's own bound does not say if there is room. */
    @GuardedBy("lock")
    private boolean overflowing;

    private volatile boolean usesLanes;
    private volatile boolean manyOwners;

    /** How many tasks have waited past {@code queueTimeout} and cannot be dropped. */
    private volatile int overdue;

    private volatile @Nullable TaskQueue fastPathQueue;

    public PoolState(Settings settings) {
        this.settings = settings;
        offerQueue = settings.queue;
    }

    /** Returns the queue while offering to it is all that a new task needs, and otherwise null. */
    @Nullable
    TaskQueue fastPathQueue() {
        return fastPathQueue;
    }

    @GuardedBy("lock")
    private void publish() {
        boolean queueKnowsRoom = settings.capacity == Integer.MAX_VALUE || !(overflowing || usesLanes);
        boolean plain = isRunning() && workerCount >= settings.growBelow && queueKnowsRoom && overdue == 0;
        fastPathQueue = plain ? offerQueue : null;
    }

    public Settings settings() {
        return settings;
    }

    @GuardedBy("lock")
    public void setSettings(Settings next) {
        settings = next;
        publish();
    }

    public RunState runState() {
        return runState;
    }

    public boolean isRunning() {
        return runState == RunState.RUNNING;
    }

    public boolean isAtLeast(RunState other) {
        return runState.compareTo(other) >= 0;
    }

    @GuardedBy("lock")
    void advanceTo(RunState target) {
        if (!isAtLeast(target)) {
            runState = target;
            publish();
        }
    }

    public int workerCount() {
        return workerCount;
    }

    @GuardedBy("lock")
    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
    void addWorkers(int change) {
        workerCount = workerCount + change;
        publish();
    }

    /** Returns the queue, or null while tasks are being moved. */
    @Nullable
    TaskQueue offerQueue() {
        return offerQueue;
    }

    @GuardedBy("lock")
    void setOfferQueue(@Nullable TaskQueue queue, boolean tasksOutside) {
        offerQueue = queue;
        overflowing = tasksOutside;
        publish();
    }

    public boolean usesLanes() {
        return usesLanes;
    }

    @GuardedBy("lock")
    public void useLanes() {
        usesLanes = true;
        publish();
    }

    /** Whether a task must pass the {@link Gate} on its way in. */
    public boolean needsGate(Terms terms) {
        return terms.key != null || countsOnEntry(terms.owner);
    }

    /**
     * Whether an owner's tasks are counted from their submission, and not only from when a worker gets to them. That keeps
     * a limited owner's excess out of the queue. Once very many owners have tasks waiting, though, a table of them all costs
     * several times what a task does, so until the backlog has run dry only running tasks are counted.
     */
    public boolean countsOnEntry(String owner) {
        Settings current = settings;
        return current.limitsOwners && (!manyOwners || current.limitsWaitingTasks) && current.counts(owner);
    }

    public void setManyOwners(boolean many) {
        if (manyOwners != many) {
            manyOwners = many;
        }
    }

    public boolean hasOverdueTasks() {
        return overdue > 0;
    }

    @GuardedBy("lock")
    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
    public void addOverdue(int change) {
        overdue = overdue + change;
        publish();
    }

    public String name() {
        return settings.config.name();
    }

    /** Returns the name, for those who may know nothing else of the pool. */
    @Override
    public String get() {
        return name();
    }

    public void warn(String message, @Nullable Throwable cause) {
        Log.warn(name(), message, cause);
    }

    public RejectedExecutionException refusal(String reason, @Nullable Throwable cause) {
        return new RejectedExecutionException("Pool '" + name() + "' refused the task: " + reason, cause);
    }

    public void requireRunning() {
        if (!isRunning()) {
            throw refusal("it is shut down", null);
        }
    }
}
