package dev.bobbin.executor.core;

import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.Heartbeat;
import dev.bobbin.executor.sync.Spinner;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.Ticket;
import dev.bobbin.spi.Backoff;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's loop: take a task, run it, and wait when there is none.
 *
 * <p>The loop outlives any error in the engine's own code, such as a full heap causes. A task that has been taken is in
 * {@link #next} wherever such an error can arise, and the loop starts again from there.
 */
final class Worker implements Runnable, Spinner.Condition {
    private final Staffing staffing;
    private final PoolState state;
    private final Backlog backlog;
    private final IdleWorkers idle;
    private final BlockedSubmitters blocked;
    private final Heartbeat heartbeat;
    private final TaskRunner runner;
    private final Parker parker;
    private final int generation;

    private @Nullable Runnable next;
    private @Nullable Thread predecessor;

    /** Set when the pool would not let this worker go, so that it does not ask again until something changes. */
    private boolean mustStay;

    private long reportAtCount = SoloMode.REPORT_INTERVAL;
    private long reportedAt;
    private @Nullable KeySlice slice;

    /** What a worker does when it has been recalled, or has been idle for too long. */
    enum Answer {
        STAY,
        ASK_AGAIN,
        LEAVE
    }

    /** What a worker needs from those who start and retire workers. */
    interface Staffing {
        /** Answers a worker that was recalled. */
        Answer review(RunningTaskSlot worker, int generation);

        /** Answers a worker that has been idle for long enough, or has nothing left to do after shutdown. */
        Answer retire(RunningTaskSlot worker);

        /** Called by a worker that replaces another, before it takes a task. */
        void awaitPredecessor(Thread predecessor);

        /** Called by a worker that has stopped being idle. */
        void workerBusy();

        /** Finds workers for the backlog. Throws nothing. */
        void ensureWorkers();

        /** The last thing that a worker's thread does. */
        void exited();
    }

    Worker(
            Staffing staffing,
            TaskRunner runner,
            Backlog backlog,
            IdleWorkers idle,
            BlockedSubmitters blocked,
            Heartbeat heartbeat,
            @Nullable Thread predecessor,
            int generation) {
        this.staffing = staffing;
        this.runner = runner;
        this.backlog = backlog;
        this.idle = idle;
        this.blocked = blocked;
        this.heartbeat = heartbeat;
        this.predecessor = predecessor;
        this.generation = generation;
        state = runner.state;
        parker = runner.slot.parker;
        next = runner.slot.task();
    }

    @Override
    public void run() {
        if (Thread.currentThread() != parker.thread) {
            throw new IllegalStateException("A thread factory must return its thread unstarted");
        }
        parker.starting = false;
        for (boolean first = true; ; first = false) {
            try {
                if (first) {
                    runner.attach();
                } else {
                    recover();
                }
                takeOver();
                while (runner.slot.listed && (next != null || findTask())) {
                    runBatch();
                }
                staffing.exited();
                TaskRunner.CURRENT.remove();
                return;
            } catch (Throwable fault) {
                if (first && !(fault instanceof OutOfMemoryError)) {
                    state.warn("a worker met a failure, and goes on", fault);
                }
            }
        }
    }

    private void recover() {
        Backoff.awaitPeer(Integer.MAX_VALUE);
        if (next == null) {
            next = idle.cancelWait(parker);
        }
        idle.stopSearching(parker);
        staffing.ensureWorkers();
        try {
            runner.attach();
        } catch (OutOfMemoryError stillFull) {
            // The tasks must run regardless, or the heap may never be freed.
        }
    }

    private void takeOver() {
        Thread former = predecessor;
        predecessor = null;
        if (former != null) {
            staffing.awaitPredecessor(former);
        }
    }

    /** Runs tasks until the backlog is dry. A method of its own is compiled early, and holds no finished task. */
    private void runBatch() {
        Runnable task = becomeBusy();
        long completedBefore = parker.meter.completed();
        while (task != null) {
            Envelope followers = runner.run(task);
            task = followers == null ? null : keepOneAndQueueRest(followers);
            if (task == null && !parker.isRecalled() && !shouldStepBack()) {
                task = backlog.pollFast();
            }
            if (task != null) {
                blocked.placeFreed();
            }
        }
        runner.flushStatistics();
        runner.restoreLoader();
        if (parker.meter.completed() - completedBefore > 1 && idle.solo().isSoloist(parker)) {
            // Pause so that tasks pile up: polling right behind the submitter can halve the speed of both.
            Backoff.afterCollision();
        }
    }

    private @Nullable Runnable becomeBusy() {
        Runnable task = Objects.requireNonNull(next);
        Envelope.markStarted(task);
        idle.countOut(parker);
        idle.stopSearching(parker);
        blocked.placeFreed();
        staffing.workerBusy();
        parker.idleSince = 0;
        parker.justWoken = false;
        mustStay = false;
        next = null;
        return task;
    }

    /** Followers are the tasks that a finished one had held back. Returns the one to run next, and queues the rest. */
    private @Nullable Envelope keepOneAndQueueRest(Envelope followers) {
        Envelope own = null;
        Envelope others = followers;
        if (!parker.isRecalled() && mayGoFirst(followers)) {
            own = followers;
            others = own.next;
            own.next = null;
        }
        if (others != null) {
            backlog.addAll(others);
            staffing.ensureWorkers();
        }
        return own;
    }

    /** Whether a follower may run ahead of the tasks in the backlog. */
    private boolean mayGoFirst(Envelope follower) {
        Ticket ticket = follower.ticket;
        if (ticket == null || state.settings().ranksTasks() || ticket.followsQueuedTask()) {
            return backlog.isEmpty();
        }
        if (ticket.hasQueued()) {
            return true;
        }
        try {
            if (slice == null) {
                slice = new KeySlice(heartbeat);
            }
            return backlog.isEmpty() || slice.goesOn();
        } catch (OutOfMemoryError noSlice) {
            return backlog.isEmpty();
        }
    }

    private boolean shouldStepBack() {
        long completed = parker.meter.completed();
        if (completed < reportAtCount) {
            return false;
        }
        long now = Clock.now();
        long elapsed = now - reportedAt;
        reportedAt = now;
        reportAtCount = completed + SoloMode.REPORT_INTERVAL;
        return idle.solo().report(parker, now, elapsed);
    }

    /** Waits until there is a task in {@link #next}. Returns false if this worker has left the pool instead. */
    private boolean findTask() {
        // Tasks outside the queue are not seen by the fast loop, and need no wake-up protocol to be found.
        boolean knownWork = backlog.outsideCount() > 0;
        while (!parker.isRecalled() || review()) {
            // Idle workers wait only in a running pool, or for the last timers.
            boolean draining = !state.isRunning() && !mustStay;
            if (draining || knownWork || parker.isRecalled()) {
                next = backlog.take();
            }
            if (next == null && !draining) {
                next = idle.await(parker, this, keepAlive());
            }
            if (next != null) {
                return true;
            }
            idle.stopSearching(parker);
            if (draining || !parker.isRecalled()) {
                Answer answer = staffing.retire(runner.slot);
                if (answer == Answer.LEAVE) {
                    return false;
                }
                mustStay = answer == Answer.STAY;
                // Retiring was refused because tasks wait. Take one now, or this worker would ask again at once.
                knownWork = !mustStay;
            }
        }
        return false;
    }

    private boolean review() {
        parker.clearRecall();
        Answer answer = Answer.ASK_AGAIN;
        try {
            runner.slot.awaitInspection();
            answer = staffing.review(runner.slot, generation);
        } finally {
            if (answer == Answer.ASK_AGAIN) {
                parker.recall();
            }
        }
        mustStay = false;
        parker.justWoken = true;
        return answer != Answer.LEAVE;
    }

    private long keepAlive() {
        Settings settings = state.settings();
        return mustStay || settings.max <= settings.minWorkers ? Clock.NEVER : settings.keepAlive;
    }

    /** Whether a spinning worker has a reason to stop. */
    @Override
    public boolean isMet() {
        return !parker.isOpen() || !backlog.isEmpty() || parker.isRecalled();
    }
}
