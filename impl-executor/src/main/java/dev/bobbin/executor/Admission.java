package dev.bobbin.executor;

import dev.bobbin.spi.Backoff;
import dev.bobbin.spi.TaskQueue;
import org.jspecify.annotations.Nullable;

/**
 * Decides where a new task goes: to a new core worker, the queue, an idle worker, a new worker up to max, or the policy.
 *
 * <p>The common case is one offer between two reads of {@link #open}. Whoever shuts the pool down, swaps the queue or
 * retires a needed worker changes that field first and looks at the queue afterwards, while a submitter offers first
 * and rereads the field afterwards. So at least one of the two sees the other, and no task is left behind.
 */
final class Admission {
    /** An idle worker that has not shown up by then is held up in a plug-in's code. */
    private static final long HAND_OFF_PATIENCE = Clock.SECOND;

    private final Engine engine;
    private final IdleWorkers idle;
    private final SpinBudget moment;
    final CancelledTasks cancelled;

    /** The queue, while offering to it is all there is to do; otherwise null. */
    private volatile @Nullable TaskQueue open;

    Admission(Engine engine) {
        this.engine = engine;
        idle = engine.idle;
        moment = new SpinBudget(engine.yields);
        cancelled = new CancelledTasks(engine);
    }

    /** Called under the pool's lock, after any change to what it reads. */
    void refresh() {
        boolean plain = engine.lifecycle.isRunning()
                && engine.workers.count() >= engine.wiring.floor
                && !engine.keys.takeRoom();
        open = plain ? engine.backlog.intake() : null;
    }

    /** Accepts a task that has no key, lets the policy deal with it, or throws. */
    void admit(Runnable task) {
        TaskQueue queue = open;
        if (queue == null || !offer(queue, task)) {
            admitSlowly(task);
        }
    }

    void admitSlowly(Runnable task) {
        if (!tryAdmit(task)) {
            engine.rejections.reject(task);
        }
    }

    private boolean offer(TaskQueue queue, Runnable task) {
        if (!engine.backlog.offer(queue, task)) {
            return false;
        }
        if (open != queue) {
            followUp(queue, task);
        }
        idle.signal();
        return true;
    }

    /** Deals with whatever changed while the task was being offered. */
    private void followUp(TaskQueue queue, Runnable task) {
        engine.backlog.collectStragglers(queue);
        if (!engine.lifecycle.isRunning()
                && !engine.backlog.remove(other -> other == task, 1).isEmpty()) {
            engine.lifecycle.tryTerminate();
            throw engine.refusal("it is shut down", null);
        }
        if (engine.workers.count() < engine.wiring.floor) {
            engine.workers.cover();
        }
    }

    /** Returns false if there is no thread and no room for the task. */
    boolean tryAdmit(Runnable task) {
        requireOpen(task);
        return Envelope.hasKey(task) ? engine.keys.tryAdmit((Envelope) task) : tryPlace(task);
    }

    void requireOpen(Runnable task) {
        if (!engine.lifecycle.isRunning()) {
            throw engine.refusal("it is shut down", null);
        }
        LeasedPool lease = Envelope.leaseOf(task);
        if (lease != null) {
            lease.requireOpen();
        }
    }

    /** Acts as {@link #tryAdmit} for a task that may start at once. */
    boolean tryPlace(Runnable task) {
        Workers workers = engine.workers;
        Wiring wiring = engine.wiring;
        if (workers.count() < wiring.floor) {
            if (workers.startOrRefuse(task, wiring.coreOrOne)) {
                return true;
            }
            if (wiring.eager && (handOff(task, false) || workers.startOrRefuse(task, wiring.max))) {
                return true;
            }
        }
        // Read before the offer too: a worker that stops being idle in between has made room.
        boolean anyIdle = idle.count() > 0;
        if (enqueue(task)
                || ((anyIdle || idle.count() > 0) && (fitsInAMoment(task) || handOff(task, true)))
                || (cancelled.makeRoomFor(task) && enqueue(task))
                || workers.startOrRefuse(task, Integer.MAX_VALUE)) {
            return true;
        }
        requireOpen(task);
        engine.statistics.noteFullQueue();
        return false;
    }

    /** Behind short tasks, a place or a worker comes free sooner than a sleeper could be woken. */
    private boolean fitsInAMoment(Runnable task) {
        // A yield lasts until the worker runs dry, which is a moment only if its tasks are tiny.
        long mayYield = engine.pace.isCarried() ? 1 : 0;
        if (engine.backlog.storesNothing()) {
            if (!idle.hasWakefulSeat()) {
                moment.spinFor(idle::hasWakefulSeat, mayYield);
            }
            return false;
        }
        return moment.spinFor(() -> enqueue(task), mayYield);
    }

    private boolean enqueue(Runnable task) {
        while (true) {
            TaskQueue queue = engine.backlog.awaitIntake();
            if (engine.keys.leaveRoom() && offer(queue, task)) {
                return true;
            }
            if (engine.backlog.intake() == queue) {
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
            Seat seat = idle.claim();
            if (seat != null) {
                Runnable head = engine.backlog.takeForAnother();
                seat.deliver(head == null ? task : head);
                if (head == null || (queueWasFull && enqueue(task))) {
                    return true;
                }
            } else if (giveUpAt == 0) {
                giveUpAt = Clock.now() + HAND_OFF_PATIENCE;
            } else if (Clock.now() > giveUpAt) {
                break;
            } else if (queueWasFull && enqueue(task)) {
                return true;
            } else {
                Backoff.awaitPeer(waits);
            }
        }
        // A worker takes its task before it stops counting as idle, so the room that it made is there by now.
        return queueWasFull && enqueue(task);
    }
}
