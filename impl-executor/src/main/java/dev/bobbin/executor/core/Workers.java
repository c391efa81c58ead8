package dev.bobbin.executor.core;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.RunState;
import dev.bobbin.executor.stats.Statistics;
import dev.bobbin.executor.sync.Log;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.spi.Backoff;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Decides when a worker is started, let go or replaced. A place is counted under the lock, and filled outside it. */
public final class Workers implements Worker.Staffing {
    private static final long SUCCESSION_PATIENCE_MILLIS = 100;

    private final PoolState state;
    private final Roster roster;
    private final WorkerLauncher launcher;
    private final Backlog backlog;
    private final IdleWorkers idle;
    private final BlockedSubmitters blocked;
    private final Plugins plugins;
    private final Statistics statistics;
    private final Termination termination;

    /** Held from the start of a successor until its predecessor is gone, so that workers are replaced one by one. */
    private final Semaphore succession = new Semaphore(1);

    /** Workers of an earlier generation are replaced. */
    private final AtomicInteger generation = new AtomicInteger();

    /** What adaptive sizing wants, when that is less than max. Written under the pool's lock. */
    private volatile int target = Integer.MAX_VALUE;

    public Workers(
            PoolState state,
            Roster roster,
            WorkerLauncher launcher,
            Backlog backlog,
            IdleWorkers idle,
            BlockedSubmitters blocked,
            Plugins plugins,
            Statistics statistics,
            Termination termination) {
        this.state = state;
        this.roster = roster;
        this.launcher = launcher;
        this.backlog = backlog;
        this.idle = idle;
        this.blocked = blocked;
        this.plugins = plugins;
        this.statistics = statistics;
        this.termination = termination;
    }

    /** Has every worker replaced between tasks. */
    public void renew() {
        generation.incrementAndGet();
        roster.recallAll();
    }

    /** Starts or retires workers to get to a number, which stays until the queue fills up or workers expire. */
    public void setTargetSize(int wanted) {
        state.lock.lock();
        try {
            target = wanted;
        } finally {
            state.lock.unlock();
        }
        if (state.workerCount() > wanted) {
            roster.recallAll();
        } else if (wanted != Integer.MAX_VALUE) {
            startIdle(wanted - state.workerCount(), wanted);
        }
    }

    /**
     * Starts a worker for a submitter, if there are fewer than {@code limit} and fewer than max.
     *
     * @throws RejectedExecutionException if that failed and there is no other worker
     */
    public boolean startOrRefuse(@Nullable Runnable firstTask, int limit) {
        if (!reserve(limit, false)) {
            return false;
        }
        Settings settings = state.settings();
        Throwable fault = launch(settings, firstTask);
        if (fault == null) {
            return true;
        }
        if (state.workerCount() > 0) {
            return false;
        }
        // Other submitters may have counted on the worker that never came.
        ensureWorkers();
        throw state.refusal(
                "no thread could be started: " + settings.describe(PartKind.FACTORY) + " threw " + Log.describe(fault),
                fault);
    }

    /** Starts up to {@code wanted} workers that have no first task, and returns how many it started. */
    public int startIdle(int wanted, int limit) {
        int started = 0;
        while (started < wanted && reserve(limit, hasWork())) {
            if (launch(state.settings(), null) != null) {
                startFallbackWorker();
                break;
            }
            started++;
        }
        return started;
    }

    @Override
    public void ensureWorkers() {
        ensureWorkers(true);
    }

    /**
     * Finds workers for tasks that entered the backlog, or whose worker never came. Throws nothing.
     *
     * @param grow whether tasks that found the queue full grow the pool towards max, as newcomers would have
     */
    public void ensureWorkers(boolean grow) {
        try {
            startMissing(grow);
        } catch (Throwable noMemory) {
            startFallbackWorker();
        }
        if (!backlog.isEmpty()) {
            idle.signal();
            wakeIfAllWait();
        }
    }

    /** If every worker waits for a future, has them look again for a task to run themselves. */
    void wakeIfAllWait() {
        roster.wakeFutureWaiters(state.workerCount());
    }

    /** Makes sure that the backlog has the workers it is entitled to, and that timers have one. */
    private void startMissing(boolean grow) {
        Settings settings = state.settings();
        if (state.workerCount() < settings.growBelow && hasWork()) {
            int waiting = Math.max(backlog.size(), state.workerCount() == 0 ? 1 : 0);
            int unserved = settings.eager ? unserved(waiting) : 0;
            unserved -= startIdle(waiting, settings.coreOrOne);
            startIdle(unserved, settings.growBelow);
        }
        int excess = grow && state.workerCount() < settings.max ? backlog.excess() : 0;
        int wanted = excess > 0 ? Math.min(excess, unserved(backlog.size())) : 0;
        while (wanted > 0 && !backlog.isEmpty() && startIdle(1, settings.max) == 1) {
            wanted--;
        }
    }

    /** Does not go by the idle count, which includes a worker that has just taken a task of its own. */
    private int unserved(int waiting) {
        return waiting - roster.countAvailable(waiting);
    }

    private boolean hasWork() {
        return !backlog.isEmpty() || (state.workerCount() == 0 && plugins.timerCount() > 0);
    }

    /**
     * Accepted tasks must run, so a factory that leaves them with no worker at all is passed over. If no thread can be
     * had in any way, the caller keeps trying, since there is nobody else who would.
     */
    private void startFallbackWorker() {
        while (state.workerCount() == 0 && hasWork() && reserve(1, true) && launch(null, null) != null) {
            Backoff.awaitPeer(Integer.MAX_VALUE);
        }
    }

    /** Counts a new worker. After shutdown that takes {@code forAcceptedTasks}. */
    private boolean reserve(int limit, boolean forAcceptedTasks) {
        if (state.workerCount() >= Math.min(limit, state.settings().max)) {
            return false;
        }
        state.lock.lock();
        try {
            boolean tooLate = state.isAtLeast(forAcceptedTasks ? RunState.TIDYING : RunState.SHUTDOWN);
            if (tooLate || state.workerCount() >= Math.min(limit, state.settings().max)) {
                return false;
            }
            state.addWorkers(1);
            target = Math.max(target, state.workerCount());
            return true;
        } finally {
            state.lock.unlock();
        }
    }

    /** Fills a place that was reserved, or gives it back and returns what went wrong. */
    private @Nullable Throwable launch(@Nullable Settings settings, @Nullable Runnable firstTask) {
        Throwable fault = launcher.launch(this, settings, generationOf(settings), firstTask, null);
        if (fault == null) {
            statistics.notePoolSize(Math.min(state.workerCount(), roster.size()));
            if (firstTask != null) {
                Envelope.markStarted(firstTask);
            }
            return null;
        }
        state.lock.lock();
        try {
            state.addWorkers(-1);
        } finally {
            state.lock.unlock();
        }
        wakeIfAllWait();
        termination.check();
        return fault;
    }

    /** A factory that was replaced since the caller read it makes a worker that is out of date from the start. */
    private int generationOf(@Nullable Settings settings) {
        int current = generation.get();
        return settings != null && settings.factory == state.settings().factory ? current : -1;
    }

    @Override
    public Worker.Answer review(RunningTaskSlot worker, int workersGeneration) {
        if (isOverTarget()) {
            state.lock.lock();
            try {
                if (isOverTarget()) {
                    deregister(worker);
                    state.addWorkers(-1);
                    return Worker.Answer.LEAVE;
                }
            } finally {
                state.lock.unlock();
            }
        }
        boolean current = workersGeneration == generation.get() || state.isAtLeast(RunState.STOP);
        return current ? Worker.Answer.STAY : replace(worker);
    }

    private boolean isOverTarget() {
        return state.workerCount() > Math.min(state.settings().max, target);
    }

    private Worker.Answer replace(RunningTaskSlot worker) {
        try {
            Thread.interrupted();
            if (!succession.tryAcquire(backlog.isEmpty() ? SUCCESSION_PATIENCE_MILLIS : 0, TimeUnit.MILLISECONDS)) {
                return Worker.Answer.ASK_AGAIN;
            }
        } catch (InterruptedException stopping) {
            return Worker.Answer.ASK_AGAIN;
        }
        Settings settings = state.settings();
        if (launcher.launch(this, settings, generationOf(settings), null, Thread.currentThread()) != null) {
            succession.release();
            return Worker.Answer.STAY;
        }
        deregister(worker);
        return Worker.Answer.LEAVE;
    }

    @Override
    public void awaitPredecessor(Thread predecessor) {
        try {
            predecessor.join(SUCCESSION_PATIENCE_MILLIS);
        } catch (InterruptedException stopping) {
            // The review that follows finds the pool stopped.
        } finally {
            succession.release();
        }
    }

    @Override
    public Worker.Answer retire(RunningTaskSlot worker) {
        state.lock.lock();
        try {
            if (state.isRunning() && state.workerCount() <= state.settings().minWorkers) {
                return Worker.Answer.STAY;
            }
            // First the count and then the look at the backlog; a submitter does the same in the other order.
            state.addWorkers(-1);
            try {
                return leaveUnlessNeeded(worker);
            } finally {
                state.addWorkers(worker.listed ? 1 : 0);
            }
        } finally {
            state.lock.unlock();
        }
    }

    private Worker.Answer leaveUnlessNeeded(RunningTaskSlot worker) {
        idle.countOut(worker.parker);
        if (!backlog.isEmpty()) {
            // Not STAY: that sleeps with no time-out, and this worker would never retire.
            return Worker.Answer.ASK_AGAIN;
        }
        TimerSource timers = plugins.timers();
        if (state.workerCount() == 0 && timers != null && timers.needsWorker()) {
            return Worker.Answer.STAY;
        }
        deregister(worker);
        return Worker.Answer.LEAVE;
    }

    private void deregister(RunningTaskSlot worker) {
        idle.countOut(worker.parker);
        idle.solo().end(worker.parker);
        roster.remove(worker);
    }

    @Override
    public void workerBusy() {
        int count = state.workerCount();
        if (count > statistics.largestActive()) {
            // The active count rises only here, so its peak is recorded here.
            statistics.noteActive(count - idle.count());
        }
        plugins.poolBusy();
    }

    @Override
    public void exited() {
        if (!backlog.isEmpty()) {
            idle.signal();
        }
        wakeIfAllWait();
        // A submitter may now start a worker of its own.
        blocked.workerIdle();
        termination.check();
    }

    /** Whether the workers are virtual threads. */
    public boolean areVirtual() {
        return launcher.makesVirtualThreads();
    }

    boolean cannotStartThreads() {
        return launcher.isFailing();
    }
}
