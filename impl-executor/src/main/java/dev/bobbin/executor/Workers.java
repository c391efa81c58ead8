package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.RunState;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The set of workers: starting them, letting them go and replacing them. */
final class Workers {
    private static final long SUCCESSION_PATIENCE_MILLIS = 100;

    private final Engine engine;
    private final Set<Worker> roster = ConcurrentHashMap.newKeySet();

    /** Held from the start of a successor until its predecessor is gone, so that workers are replaced one by one. */
    private final Semaphore succession = new Semaphore(1);

    /** Workers of an earlier generation are replaced. */
    private final AtomicInteger generation = new AtomicInteger();

    /** Includes workers whose thread is still being made. Written under the pool's lock, like the next two. */
    private volatile int count;

    private volatile int largest;

    /** What adaptive sizing wants, when that is less than max. */
    private volatile int target = Integer.MAX_VALUE;

    private volatile boolean failing;

    Workers(Engine engine) {
        this.engine = engine;
    }

    int count() {
        return count;
    }

    int largest() {
        return largest;
    }

    Set<Worker> all() {
        return roster;
    }

    boolean includesCurrentThread() {
        return roster.stream().anyMatch(worker -> worker.thread() == Thread.currentThread());
    }

    /** Has every worker call {@link #review} before its next task. */
    void recall() {
        roster.forEach(Worker::recall);
    }

    void renew() {
        generation.incrementAndGet();
        recall();
    }

    /** Starts or retires workers to get to a number, which stays until the queue fills up or workers expire. */
    void aimAt(int wanted) {
        engine.locked(() -> target = wanted);
        if (count > wanted) {
            recall();
        } else if (wanted != Integer.MAX_VALUE) {
            startIdle(wanted - count, wanted);
        }
    }

    /**
     * Starts a worker for a submitter, if there are fewer than {@code limit} and fewer than max.
     *
     * @throws RejectedExecutionException if that failed and there is no other worker
     */
    boolean startOrRefuse(@Nullable Runnable firstTask, int limit) {
        if (!reserve(limit, RunState.SHUTDOWN)) {
            return false;
        }
        Wiring wiring = engine.wiring;
        Throwable fault = launch(firstTask, null, wiring.factory);
        if (fault == null) {
            return true;
        }
        String reason = reportFault(wiring, fault);
        unreserve();
        if (count > 0) {
            return false;
        }
        // Other submitters may have counted on the worker that never came.
        cover();
        throw engine.refusal("no thread could be started: " + reason, fault);
    }

    /** Starts up to {@code wanted} workers that have no first task, and returns how many it started. */
    int startIdle(int wanted, int limit) {
        int started = 0;
        while (started < wanted && reserve(limit, hasWork() ? RunState.STOP : RunState.SHUTDOWN)) {
            Wiring wiring = engine.wiring;
            Throwable fault = launch(null, null, wiring.factory);
            if (fault != null) {
                reportFault(wiring, fault);
                unreserve();
                rescue();
                break;
            }
            started++;
        }
        return started;
    }

    /** Makes sure that the backlog has the workers it is entitled to, and that timers have one. */
    void cover() {
        Wiring wiring = engine.wiring;
        if (count < wiring.floor && hasWork()) {
            int waiting = Math.max(engine.backlog.size(), count == 0 ? 1 : 0);
            int unserved = wiring.eager ? unserved(waiting) : 0;
            unserved -= startIdle(waiting, wiring.coreOrOne);
            startIdle(unserved, wiring.floor);
        }
    }

    /** Grows towards max for accepted tasks that found the queue full, as it would for newcomers. */
    void growFor(int tasks) {
        int wanted = tasks > 0 && count < engine.wiring.max ? Math.min(tasks, unserved(engine.backlog.size())) : 0;
        while (wanted > 0 && !engine.backlog.isEmpty() && startIdle(1, engine.wiring.max) == 1) {
            wanted--;
        }
    }

    /** Goes by open seats, since a worker that has just taken a task of its own still counts as idle. */
    private int unserved(int waiting) {
        return waiting
                - (int) roster.stream()
                        .filter(worker -> worker.seat.isOpen())
                        .limit(waiting)
                        .count();
    }

    private boolean hasWork() {
        return !engine.backlog.isEmpty() || (count == 0 && engine.timers.count() > 0);
    }

    /** Accepted tasks must run, so a factory that leaves them with no worker at all is passed over. */
    private void rescue() {
        if (count == 0 && hasWork() && reserve(1, RunState.STOP)) {
            Throwable fault = launch(null, null, body -> engine.threads.plain(engine.name() + "-0", false, body));
            if (fault != null) {
                unreserve();
                engine.warn("the waiting tasks have no thread until the next submission or shutdown", fault);
            }
        }
    }

    private boolean reserve(int limit, RunState tooLate) {
        if (count >= Math.min(limit, engine.wiring.max)) {
            return false;
        }
        return engine.locked(() -> {
            if (count >= Math.min(limit, engine.wiring.max) || engine.lifecycle.isAtLeast(tooLate)) {
                return false;
            }
            setCount(count + 1);
            target = Math.max(target, count);
            return true;
        });
    }

    private void unreserve() {
        engine.locked(() -> setCount(count - 1));
        engine.lifecycle.tryTerminate();
    }

    private void setCount(int newCount) {
        count = newCount;
        engine.admission.refresh();
    }

    /** Makes and starts a thread for a place that is already counted. Returns what went wrong, if anything. */
    private @Nullable Throwable launch(
            @Nullable Runnable firstTask, @Nullable Thread predecessor, ThreadFactory maker) {
        // A factory that was replaced since the caller read it makes a worker that is out of date from the start.
        int current = generation.get();
        Worker worker = new Worker(engine, firstTask, predecessor, maker == engine.wiring.factory ? current : -1);
        try {
            Thread thread = engine.threads.create(maker, worker);
            if (thread.isAlive()) {
                // Once attached, it would run the first task that the submitter is about to place elsewhere.
                throw new IllegalThreadStateException("newThread() returned a thread that is already started");
            }
            worker.attach(thread);
            roster.add(worker);
            if (firstTask == null) {
                engine.idle.enter(worker.seat);
            }
            thread.start();
        } catch (Throwable fault) {
            engine.idle.leave(worker.seat);
            roster.remove(worker);
            return fault;
        }
        failing = false;
        engine.locked(() -> largest = Math.max(largest, Math.min(count, roster.size())));
        return null;
    }

    private String reportFault(Wiring wiring, Throwable fault) {
        String reason = engine.hooks.partFailed(PartKind.FACTORY, wiring, fault);
        if (!failing) {
            failing = true;
            engine.warn("a worker could not be started: " + reason, fault);
        }
        return reason;
    }

    /** What a worker does next when it is recalled or has expired. */
    enum Verdict {
        STAY,
        ASK_AGAIN,
        LEAVE
    }

    Verdict review(Worker worker) {
        BooleanSupplier unwanted =
                () -> count > Math.min(engine.wiring.max, target) || engine.lifecycle.isAtLeast(RunState.STOP);
        if (unwanted.getAsBoolean() && engine.locked(() -> unwanted.getAsBoolean() && dismiss(worker))) {
            return Verdict.LEAVE;
        }
        return worker.generation == generation.get() ? Verdict.STAY : replace(worker);
    }

    private Verdict replace(Worker worker) {
        try {
            Thread.interrupted();
            long patience = engine.backlog.isEmpty() ? SUCCESSION_PATIENCE_MILLIS : 0;
            if (!succession.tryAcquire(patience, TimeUnit.MILLISECONDS)) {
                return Verdict.ASK_AGAIN;
            }
        } catch (InterruptedException stopping) {
            return Verdict.ASK_AGAIN;
        }
        Wiring wiring = engine.wiring;
        Throwable fault = launch(null, Thread.currentThread(), wiring.factory);
        if (fault != null) {
            succession.release();
            reportFault(wiring, fault);
            return Verdict.STAY;
        }
        strikeOff(worker);
        return Verdict.LEAVE;
    }

    /** Called by a successor before it takes a task. */
    void succeed(Thread predecessor) {
        try {
            predecessor.join(SUCCESSION_PATIENCE_MILLIS);
        } catch (InterruptedException stopping) {
            // The review that follows finds the pool stopped.
        } finally {
            succession.release();
        }
    }

    /** Lets a worker go that has been idle for long enough, or has nothing left to do after shutdown. */
    Verdict retire(Worker worker) {
        return engine.locked(() -> {
            if (engine.lifecycle.isRunning() && count <= engine.wiring.permanent) {
                return Verdict.STAY;
            }
            // First the count and then the look at the backlog; a submitter does the same in the other order.
            setCount(count - 1);
            engine.idle.leave(worker.seat);
            boolean backlog = !engine.backlog.isEmpty();
            if (backlog || (count == 0 && engine.timers.keepsWorker())) {
                setCount(count + 1);
                // Someone else may take that backlog, and would not recall this worker.
                return backlog ? Verdict.ASK_AGAIN : Verdict.STAY;
            }
            strikeOff(worker);
            return Verdict.LEAVE;
        });
    }

    private boolean dismiss(Worker worker) {
        setCount(count - 1);
        strikeOff(worker);
        return true;
    }

    private void strikeOff(Worker worker) {
        engine.idle.leave(worker.seat);
        engine.pace.rest(worker);
        engine.statistics.absorb(worker, () -> roster.remove(worker));
    }

    /** The last thing that a worker's thread does, also when an error in the engine itself ends it. */
    void exited(Worker worker) {
        if (roster.contains(worker)) {
            engine.locked(() -> dismiss(worker));
            cover();
        }
        if (!engine.backlog.isEmpty()) {
            engine.idle.signal();
        }
        engine.blocked.signal();
        engine.lifecycle.tryTerminate();
    }
}
