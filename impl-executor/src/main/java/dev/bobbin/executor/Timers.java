package dev.bobbin.executor;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Holds timers until they are due, and then feeds them to the workers through the backlog.
 *
 * <p>Run states are read under {@link #guard}, and whoever changes one sweeps the store afterwards, so a timer is either
 * refused or swept. Due timers move under the pool's lock, so nobody who holds it sees them in neither place.
 */
final class Timers {
    private final Engine engine;
    private final ShortLock guard = new ShortLock();
    private final TimerStore store = new TimerStore();

    /** Whether the last worker is staying only for the timers, and must hear when they are gone. */
    private boolean keepingWorker;

    Timers(Engine engine) {
        this.engine = engine;
    }

    void schedule(TimerFuture<?> timer, long now) {
        Workers workers = engine.workers;
        int wanted = engine.wiring.coreOrOne;
        if (workers.count() < wanted && engine.lifecycle.isRunning()) {
            workers.startOrRefuse(null, wanted);
        }
        if (!add(timer, now)) {
            throw engine.refusal("it is shut down", null);
        }
        if (workers.count() == 0) {
            workers.cover();
        }
    }

    /** Schedules a periodic task's next run. Returns false if there must not be one. */
    boolean repeat(TimerFuture<?> timer, long now) {
        try {
            return add(timer, now);
        } catch (RejectedExecutionException noThread) {
            engine.warn("a periodic task stops", noThread);
            return false;
        }
    }

    private boolean add(TimerFuture<?> timer, long now) {
        long due = timer.due;
        guard.lock();
        try {
            if (timer.isDone() || !timer.mayRepeat()) {
                return false;
            }
            store.add(timer);
        } finally {
            guard.unlock();
        }
        if (due <= now) {
            fire(now);
            return true;
        }
        try {
            engine.ticker.wakeBy(due);
        } catch (OutOfMemoryError noThread) {
            if (cancel(timer)) {
                throw engine.refusal("its timer thread could not be started", noThread);
            }
        }
        return true;
    }

    /** Returns whether the timer was still here, in which case the caller now holds it. */
    boolean cancel(TimerFuture<?> timer) {
        boolean last;
        guard.lock();
        try {
            if (!store.remove(timer)) {
                return false;
            }
            last = store.size() == 0;
        } finally {
            guard.unlock();
        }
        if (last) {
            emptied();
        }
        return true;
    }

    List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        List<Runnable> removed = new ArrayList<>();
        for (TimerFuture<?> timer : guarded(store::all)) {
            if (removed.size() < limit && filter.test(timer) && cancel(timer)) {
                removed.add(timer);
            }
        }
        return removed;
    }

    /** Moves the due timers to the backlog, and returns when to come back. */
    long fire(long now) {
        if (guarded(store::nextDue) <= now) {
            int excess = engine.locked(() -> engine.backlog.force(guarded(() -> store.takeDue(now))));
            engine.keys.recountRoom();
            engine.attendToBacklog();
            engine.workers.growFor(excess);
            if (count() == 0) {
                emptied();
            }
        }
        return guarded(() -> store.size() == 0 ? Clock.NEVER : store.nextDue());
    }

    private void emptied() {
        engine.ticker.mayBeUnneeded();
        // The guard orders this read after the write in keepsWorker, if that call saw the timer.
        if (keepingWorker) {
            keepingWorker = false;
            engine.workers.recall();
        }
        engine.lifecycle.tryTerminate();
    }

    /** Asked by the last worker before it leaves. */
    boolean keepsWorker() {
        return guarded(() -> {
            keepingWorker |= store.size() > 0;
            return store.size() > 0;
        });
    }

    int count() {
        return guarded(store::size);
    }

    private <T> T guarded(Supplier<T> action) {
        guard.lock();
        try {
            return action.get();
        } finally {
            guard.unlock();
        }
    }
}
