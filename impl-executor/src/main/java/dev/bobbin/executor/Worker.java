package dev.bobbin.executor;

import dev.bobbin.api.RunState;
import dev.bobbin.spi.Backoff;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One thread's loop: take a task, run it, and wait when there is none. */
final class Worker implements Runnable, SpinBudget.Awaited {
    private static final VarHandle POLLING = Handles.field(MethodHandles.lookup(), "polling", boolean.class);

    private final Engine engine;
    private final Backlog backlog;
    private final Workers workers;
    private final Hooks hooks;
    final Seat seat = new Seat(this);
    final Meter meter;
    final int generation;

    private @Nullable Thread thread;
    private @Nullable Runnable firstTask;
    private @Nullable Thread predecessor;

    private volatile boolean polling;

    /** Set while another thread decides whether to interrupt the current task. */
    private volatile boolean interrupting;

    /** Starts out set, for what happened before this worker was on the roster. */
    private volatile boolean recalled = true;

    /** When this worker first went to sleep since its last task, or 0. */
    private long idleSince;

    private boolean mustStay;
    private boolean freshlyAwake = true;
    private long completedWhenLastDry;

    private @Nullable ClassLoader ownLoader;
    private boolean wearsTaskLoader;

    Worker(Engine engine, @Nullable Runnable firstTask, @Nullable Thread predecessor, int generation) {
        this.engine = engine;
        backlog = engine.backlog;
        workers = engine.workers;
        hooks = engine.hooks;
        this.firstTask = firstTask;
        this.predecessor = predecessor;
        this.generation = generation;
        meter = new Meter(engine, this, firstTask);
    }

    void attach(Thread own) {
        thread = own;
    }

    Thread thread() {
        return Objects.requireNonNull(thread);
    }

    @Override
    public void run() {
        if (Thread.currentThread() != thread) {
            throw new IllegalStateException("A thread factory must return its thread unstarted");
        }
        try {
            begin();
            while (runBatch()) {
                // Short calls let the compiler work on the loop early, and hold no finished task on the stack.
            }
        } finally {
            workers.exited(this);
        }
    }

    private void begin() {
        ownLoader = thread().getContextClassLoader();
        if (predecessor != null) {
            workers.succeed(predecessor);
            predecessor = null;
        }
        Runnable task = firstTask;
        firstTask = null;
        if (task != null) {
            becomeBusy();
            runWithFollowers(task);
        }
    }

    /** Runs tasks until the backlog is dry. Returns false when this worker has left the pool. */
    private boolean runBatch() {
        Runnable task = nextAfterPause();
        if (task == null) {
            return false;
        }
        do {
            runWithFollowers(task);
            task = isRecalled() || meter.shouldStepBack() ? null : take();
        } while (task != null);
        return true;
    }

    private @Nullable Runnable take() {
        Runnable task = backlog.take(this);
        if (task != null) {
            engine.blocked.signalImpatient();
        }
        return task;
    }

    private @Nullable Runnable nextAfterPause() {
        // Set when the backlog kept this worker from retiring. Leaving that to the searcher would be a busy wait.
        boolean keptByBacklog = false;
        while (true) {
            if (isRecalled() && !review()) {
                return null;
            }
            // Idle workers wait only in a running pool, or for the last timers.
            boolean draining = !engine.lifecycle.isRunning() && !mustStay;
            Runnable task = draining || keptByBacklog || isRecalled() ? backlog.take(this) : null;
            if (task == null && !draining) {
                task = engine.idle.await(this);
            }
            if (task != null) {
                becomeBusy();
                return task;
            }
            if (draining || !isRecalled()) {
                Workers.Verdict verdict = workers.retire(this);
                if (verdict == Workers.Verdict.LEAVE) {
                    return null;
                }
                mustStay = verdict == Workers.Verdict.STAY;
                keptByBacklog = !mustStay;
            }
        }
    }

    private boolean review() {
        recalled = false;
        Workers.Verdict verdict = workers.review(this);
        if (verdict == Workers.Verdict.ASK_AGAIN) {
            recalled = true;
        }
        mustStay = false;
        freshlyAwake = true;
        return verdict != Workers.Verdict.LEAVE;
    }

    private void becomeBusy() {
        idleSince = 0;
        mustStay = false;
        freshlyAwake = false;
        engine.idle.leave(seat);
        engine.blocked.signalImpatient();
        engine.statistics.noteActive();
        engine.supervisor.workerBusy();
    }

    private void runWithFollowers(Runnable task) {
        Envelope follower = runOne(task);
        while (follower != null) {
            boolean keepGoing = !isRecalled() && (meter.isBrisk() || backlog.isEmpty());
            if (!keepGoing && engine.keys.requeue(follower)) {
                return;
            }
            engine.blocked.signalImpatient();
            follower = runOne(follower);
        }
    }

    private @Nullable Envelope runOne(Runnable task) {
        Envelope envelope = task instanceof Envelope own ? own : null;
        Terms terms = envelope == null ? engine.plainTerms : envelope.terms;
        if (seat.counted) {
            engine.idle.leave(seat);
        }
        if (terms.expires && engine.supervisor.deadlines.dropIfExpired(task)) {
            meter.skip();
            return null;
        }
        // Taking the task was an atomic operation, which orders this read after the end of the last task.
        for (int waits = 0; interrupting; waits++) {
            Backoff.awaitPeer(waits);
        }
        Thread.interrupted();
        meter.begin(task, terms);
        prepareThread(envelope, terms.lease);
        hooks.beforeTask(task);
        // A future forgets its task when it ends.
        Object body = envelope == null ? task : envelope.userObject();
        Throwable failure = envelope == null ? Envelope.attempt(task) : envelope.perform(this);
        if (failure != null) {
            fail(task, body, failure);
        }
        hooks.afterTask(task, failure);
        meter.end();
        return envelope == null ? null : envelope.afterRun();
    }

    private void prepareThread(@Nullable Envelope envelope, @Nullable LeasedPool lease) {
        if (envelope != null && lease != null) {
            wearsTaskLoader = true;
            if (thread().getContextClassLoader() != envelope.loader) {
                thread().setContextClassLoader(envelope.loader);
            }
            // Pairs with the lease's shutdownNow: either it sees the task on this worker, or this sees its state.
            VarHandle.fullFence();
        } else {
            restoreLoader();
        }
        // Read after the interrupt was cleared, so that one from shutdownNow is never lost.
        if (engine.lifecycle.state() == RunState.STOP || (lease != null && lease.isStopped())) {
            interrupt();
        }
    }

    private void restoreLoader() {
        if (wearsTaskLoader) {
            wearsTaskLoader = false;
            thread().setContextClassLoader(ownLoader);
        }
    }

    private void fail(Runnable task, Object body, Throwable failure) {
        engine.statistics.failed(body.getClass().getName(), task, failure);
        if (!(task instanceof Envelope envelope && envelope.keepsFailure())) {
            try {
                thread().getUncaughtExceptionHandler().uncaughtException(thread(), failure);
            } catch (Throwable fault) {
                engine.warn("the uncaught-exception handler threw", fault);
            }
        }
    }

    /**
     * Called before a future shows its result. The waiter may submit again at once, and with no queue to wait in, that
     * task should find this worker idle.
     */
    void aboutToPublish() {
        if (backlog.storesNothing() && hooks.isEmpty()) {
            engine.idle.enter(seat);
        }
    }

    /** Interrupts the current task if it matches. The interrupt cannot reach the next one. */
    synchronized boolean interruptIf(Predicate<Runnable> matches) {
        interrupting = true;
        try {
            Runnable task = meter.current();
            boolean hit = task != null && matches.test(task);
            if (hit) {
                interrupt();
            }
            return hit;
        } finally {
            interrupting = false;
        }
    }

    void interrupt() {
        thread().interrupt();
    }

    void unpark() {
        LockSupport.unpark(thread);
    }

    void recall() {
        recalled = true;
        seat.wake();
    }

    boolean isRecalled() {
        return recalled;
    }

    void beginPoll() {
        // Only a lone worker has an order to keep, so the others are spared the fence.
        if (workers.count() == 1) {
            polling = true;
        }
    }

    void endPoll() {
        if (polling) {
            POLLING.setRelease(this, false);
        }
    }

    boolean isPolling() {
        return polling;
    }

    @Override
    public boolean hasArrived() {
        return !seat.isOpen() || !backlog.isEmpty() || isRecalled();
    }

    /** Whether this worker has not looked at the backlog since it started or slept. */
    boolean isFreshlyAwake() {
        return freshlyAwake;
    }

    /** A worker that keeps catching up with a submitter would otherwise take each cache line away as it is written. */
    void letTasksAccumulate() {
        long completed = meter.completed();
        if (completed - completedWhenLastDry > 1 && meter.isBrisk()) {
            Backoff.afterCollision();
        }
        completedWhenLastDry = completed;
    }

    void beforeSleep() {
        freshlyAwake = true;
        restoreLoader();
        meter.timeNextTask();
    }

    /** Returns when this idle worker may leave. */
    long expiry() {
        Wiring wiring = engine.wiring;
        if (mustStay || wiring.max <= wiring.permanent) {
            return Clock.NEVER;
        }
        if (idleSince == 0) {
            idleSince = Clock.now();
        }
        return Clock.after(idleSince, wiring.keepAlive);
    }
}
