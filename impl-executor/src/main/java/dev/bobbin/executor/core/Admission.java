package dev.bobbin.executor.core;

import dev.bobbin.api.PartKind;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.Log;
import dev.bobbin.executor.task.Account;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.spi.Backoff;
import dev.bobbin.spi.TaskQueue;
import java.util.concurrent.RejectedExecutionException;

/**
 * Decides where a new task goes: to a new core worker, the queue, an idle worker, or a new worker up to max.
 *
 * <p>The common case is one offer between two reads of {@link PoolState#fastPathQueue}. Whoever shuts the pool down, swaps the
 * queue or retires a needed worker changes that field first and looks at the queue afterwards, while a submitter offers
 * first and rereads the field afterwards. So at least one of the two sees the other, and no task is left behind.
 *
 * <p>Once a task has been placed nothing here throws, unless it has first taken the task out again.
 */
public final class Admission {
    /** An idle worker that has not shown up by then is held up in a plug-in's code. */
    private static final long HAND_OFF_PATIENCE = Clock.SECOND;

    private final PoolState state;
    private final Backlog backlog;
    private final IdleWorkers idle;
    private final Workers workers;
    private final Plugins plugins;
    private final Capacity capacity;
    private final WaitingTasks waiting;
    private final CancelledTasks cancelled;

    public Admission(
            PoolState state,
            Backlog backlog,
            IdleWorkers idle,
            Workers workers,
            Plugins plugins,
            Capacity capacity,
            WaitingTasks waiting,
            CancelledTasks cancelled) {
        this.state = state;
        this.backlog = backlog;
        this.idle = idle;
        this.workers = workers;
        this.plugins = plugins;
        this.capacity = capacity;
        this.waiting = waiting;
        this.cancelled = cancelled;
    }

    /** Accepts a task that needs no gate, if offering it to the queue is all that it takes. */
    public boolean tryOffer(Runnable task) {
        TaskQueue queue = state.fastPathQueue();
        return queue != null && offer(queue, task);
    }

    private boolean offer(TaskQueue queue, Runnable task) {
        try {
            if (!queue.offer(task)) {
                return false;
            }
        } catch (Throwable fault) {
            throw state.refusal(state.settings().describe(PartKind.QUEUE) + " threw " + Log.describe(fault), fault);
        }
        if (state.fastPathQueue() != queue) {
            followUp(queue, task);
        }
        idle.signal();
        return true;
    }

    /** Deals with whatever changed while the task was being offered. */
    private void followUp(TaskQueue queue, Runnable task) {
        backlog.collectLateOffers(queue);
        if (!state.isRunning() && withdraw(task)) {
            state.requireRunning();
        }
        if (state.workerCount() < state.settings().growBelow) {
            workers.ensureWorkers(false);
        }
    }

    private boolean withdraw(Runnable task) {
        for (int attempts = 0; ; attempts++) {
            try {
                return waiting.withdraw(task);
            } catch (OutOfMemoryError full) {
                // The pool may have terminated, so the task cannot just be left there.
                Backoff.awaitPeer(attempts);
            }
        }
    }

    /**
     * Tries every way but the policy.
     *
     * @param replacing whether another task was evicted for this one, which may then have its place
     * @throws RejectedExecutionException if the pool or the lease is shut down, or a part fails
     */
    public Verdict tryAdmit(Runnable task, boolean replacing) {
        requireOpen(task);
        Gate gate = plugins.gate();
        Verdict verdict = gate != null && task instanceof Envelope envelope && state.needsGate(envelope.terms())
                ? tryThrough(gate, envelope, replacing)
                : tryPlace(task, replacing);
        if (verdict != Verdict.ACCEPTED) {
            requireOpen(task);
        }
        return verdict;
    }

    void requireOpen(Runnable task) {
        state.requireRunning();
        Account lease = Envelope.accountOf(task);
        if (lease != null) {
            lease.requireOpen();
        }
    }

    private Verdict tryThrough(Gate gate, Envelope task, boolean replacing) {
        Verdict verdict = gate.enter(task, capacity.claimPlaceBehind(task), replacing);
        if (verdict != Verdict.PASSED_GATE && verdict != Verdict.ACCEPTED && cancelled.makeRoomFor(task)) {
            verdict = gate.enter(task, capacity.claimPlaceBehind(task), replacing);
        }
        if (verdict != Verdict.PASSED_GATE) {
            return verdict;
        }
        try {
            verdict = tryOffer(task) ? Verdict.ACCEPTED : tryPlace(task, replacing);
            return verdict;
        } finally {
            if (verdict == Verdict.ACCEPTED) {
                // A worker that waits for a task behind this one may have looked for it a moment too early.
                workers.wakeIfAllWait();
            } else {
                gate.undoEnter(task);
            }
        }
    }

    private Verdict tryPlace(Runnable task, boolean replacing) {
        Settings settings = state.settings();
        if (state.workerCount() < settings.growBelow) {
            if (workers.startOrRefuse(task, settings.coreOrOne)
                    || (settings.eager && (handOff(task, false) || workers.startOrRefuse(task, settings.max)))) {
                return Verdict.ACCEPTED;
            }
        }
        // Read before the offer too: a worker that stops being idle in between has made room.
        boolean anyIdle = idle.count() > 0;
        boolean placed = enqueue(task, replacing)
                || ((anyIdle || idle.count() > 0) && handOff(task, true))
                || (cancelled.makeRoomFor(task) && enqueue(task, replacing))
                || workers.startOrRefuse(task, Integer.MAX_VALUE);
        return placed ? Verdict.ACCEPTED : Verdict.POOL_FULL;
    }

    private boolean enqueue(Runnable task, boolean replacing) {
        while (true) {
            TaskQueue queue = backlog.awaitOfferQueue();
            if ((replacing || capacity.claimPlaceInQueue(task)) && offer(queue, task)) {
                return true;
            }
            if (state.offerQueue() == queue) {
                return false;
            }
        }
    }

    /**
     * Puts idle workers to use: each takes the head of the backlog, until the task fits into the freed place or is the
     * head itself. A worker that is just turning idle, or just taking a task, is waited for.
     */
    private boolean handOff(Runnable task, boolean queueWasFull) {
        long giveUpAt = 0;
        for (int waits = 0; idle.count() > 0; waits++) {
            Parker worker = idle.claim();
            if (worker != null) {
                if (deliver(worker, task) || (queueWasFull && enqueue(task, false))) {
                    return true;
                }
            } else if (giveUpAt == 0) {
                giveUpAt = Clock.now() + HAND_OFF_PATIENCE;
            } else if (Clock.now() > giveUpAt) {
                break;
            } else if (queueWasFull && enqueue(task, false)) {
                return true;
            } else {
                Backoff.awaitPeer(waits);
            }
        }
        // A worker takes its task before it stops counting as idle, so the room that it made is there by now.
        return queueWasFull && enqueue(task, false);
    }

    /** Gives a claimed worker the head of the backlog, or else the new task. Returns true in the second case. */
    private boolean deliver(Parker worker, Runnable task) {
        Runnable head = null;
        try {
            head = backlog.takeForAnother();
        } catch (Throwable noMemory) {
            // The worker must get something.
        }
        Runnable chosen = head == null ? task : head;
        Envelope.markStarted(chosen);
        worker.deliver(chosen);
        return head == null;
    }
}
