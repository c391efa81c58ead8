package dev.bobbin.executor;

import dev.bobbin.api.RunState;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The pool's run state, and the steps from one state to the next. */
final class Lifecycle {
    private final Engine engine;
    private final CountDownLatch terminated = new CountDownLatch(1);

    /** Only advances, and only under the pool's lock. */
    private volatile RunState state = RunState.RUNNING;

    Lifecycle(Engine engine) {
        this.engine = engine;
    }

    RunState state() {
        return state;
    }

    boolean isRunning() {
        return state == RunState.RUNNING;
    }

    boolean isAtLeast(RunState other) {
        return state.compareTo(other) >= 0;
    }

    void shutdown() {
        engine.locked(() -> advanceTo(RunState.SHUTDOWN));
        engine.dispose(engine.extract(Drops::endsAtShutdown, Integer.MAX_VALUE), Drops::cancel);
        announce();
        // An earlier failure of the thread factory may have left a backlog with no worker.
        engine.workers.cover();
    }

    List<Runnable> shutdownNow() {
        List<Runnable> tasks = engine.locked(() -> {
            advanceTo(RunState.STOP);
            // Before the interrupts, or a freed worker would start a task that should be handed back.
            List<Runnable> waiting = engine.extract(task -> true, Integer.MAX_VALUE);
            engine.workers.all().forEach(Worker::interrupt);
            return waiting;
        });
        engine.dispose(tasks, Envelope::release);
        announce();
        return tasks;
    }

    private void advanceTo(RunState target) {
        if (!isAtLeast(target)) {
            state = target;
            engine.admission.refresh();
        }
    }

    private void announce() {
        engine.leases.follow(state);
        engine.workers.recall();
        engine.blocked.signalAll();
        tryTerminate();
    }

    /** Called after anything that may have been the last thing in the way: a worker, a task, a timer. */
    void tryTerminate() {
        if (isRunning() || engine.workers.count() > 0 || !engine.locked(this::beginTidying)) {
            return;
        }
        engine.ticker.poolTerminated();
        engine.hooks.terminated();
        state = RunState.TERMINATED;
        terminated.countDown();
    }

    private boolean beginTidying() {
        boolean done = state == RunState.STOP
                || (state == RunState.SHUTDOWN
                        && engine.backlog.isEmpty()
                        && engine.keys.waiting() == 0
                        && engine.timers.count() == 0);
        if (!done || engine.workers.count() > 0) {
            return false;
        }
        state = RunState.TIDYING;
        return true;
    }

    boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        Objects.requireNonNull(unit, "unit");
        if (state == RunState.TERMINATED) {
            return true;
        }
        return terminated.await(timeout, unit);
    }
}
