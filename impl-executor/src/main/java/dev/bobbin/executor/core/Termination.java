package dev.bobbin.executor.core;

import dev.bobbin.api.RunState;
import dev.bobbin.executor.sync.TimerThread;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Ends a pool that is shut down, once nothing is left in it. */
public final class Termination {
    private final PoolState state;
    private final Backlog backlog;
    private final Plugins plugins;
    private final Listeners listeners;
    private final TimerThread timerThread;
    private final CountDownLatch terminated = new CountDownLatch(1);

    public Termination(
            PoolState state, Backlog backlog, Plugins plugins, Listeners listeners, TimerThread timerThread) {
        this.state = state;
        this.backlog = backlog;
        this.plugins = plugins;
        this.listeners = listeners;
        this.timerThread = timerThread;
    }

    /** Called, with no lock held, after anything that may have been the last thing in the way: a worker, a task, a timer. */
    public void check() {
        if (state.isRunning() || state.workerCount() > 0 || !beginTidying()) {
            return;
        }
        try {
            timerThread.stop();
            listeners.terminated();
        } finally {
            state.lock.lock();
            try {
                state.advanceTo(RunState.TERMINATED);
            } finally {
                state.lock.unlock();
            }
            terminated.countDown();
        }
    }

    private boolean beginTidying() {
        state.lock.lock();
        try {
            Supervision supervision = plugins.supervision();
            boolean finished = !state.isAtLeast(RunState.TIDYING)
                    && state.workerCount() == 0
                    && backlog.isEmpty()
                    && plugins.heldCount() == 0
                    && plugins.timerCount() == 0
                    && (supervision == null || !supervision.holdsTasks());
            if (finished) {
                state.advanceTo(RunState.TIDYING);
            }
            return finished;
        } finally {
            state.lock.unlock();
        }
    }

    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        Objects.requireNonNull(unit, "unit");
        return state.runState() == RunState.TERMINATED || terminated.await(timeout, unit);
    }
}
