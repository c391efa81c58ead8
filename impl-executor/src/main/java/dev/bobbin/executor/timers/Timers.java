package dev.bobbin.executor.timers;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.RunState;
import dev.bobbin.executor.core.Backlog;
import dev.bobbin.executor.core.Capacity;
import dev.bobbin.executor.core.Gate;
import dev.bobbin.executor.core.Plugins;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.core.Roster;
import dev.bobbin.executor.core.Termination;
import dev.bobbin.executor.core.TermsFactory;
import dev.bobbin.executor.core.TimerSource;
import dev.bobbin.executor.core.Workers;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.TimerThread;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.TimerFuture;
import dev.bobbin.spi.ShortLock;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds timers until they are due, and then feeds them to the workers through the backlog.
 *
 * <p>Run states are read under {@link #lock}, and whoever changes one sweeps the store afterwards, so a timer is either
 * refused or swept. Due timers move under the pool's lock, so nobody who holds it sees them in neither place.
 */
public final class Timers implements TimerSource, TimerThread.Duty {
    /** Due timers are moved in batches, so that the first can start while the rest are being moved. */
    private static final int BATCH = 256;

    private final PoolState state;
    private final Backlog backlog;
    private final Workers workers;
    private final Roster roster;
    private final Plugins plugins;
    private final Capacity capacity;
    private final TermsFactory termsFactory;
    private final Termination termination;
    private final TimerThread thread;
    private final JvmKeeper keeper;
    private final ShortLock lock = new ShortLock();

    @GuardedBy("lock")
    private final TimerStore store = new TimerStore();

    /** The timers that are in the store, in line or running. */
    @GuardedBy("lock")
    private int live;

    /** Whether the last worker is staying only for the timers, and must hear when they are gone. */
    @GuardedBy("lock")
    private boolean keepingWorker;

    /** Whether the thread may be asleep until a distant time, and should be told when there is nothing left to wait for. */
    private volatile boolean alarmSet;

    private volatile boolean reviewPlanned;

    public Timers(
            PoolState state,
            Backlog backlog,
            Workers workers,
            Roster roster,
            Plugins plugins,
            Capacity capacity,
            TermsFactory termsFactory,
            Termination termination,
            TimerThread thread) {
        this.state = state;
        this.backlog = backlog;
        this.workers = workers;
        this.roster = roster;
        this.plugins = plugins;
        this.capacity = capacity;
        this.termsFactory = termsFactory;
        this.termination = termination;
        this.thread = thread;
        keeper = new JvmKeeper(state, () -> workers.areVirtual() && needsThread());
    }

    /** Accepts a timer, or throws. */
    public void schedule(TimerFuture<?> timer, long now) {
        int wanted = state.settings().coreOrOne;
        if (state.workerCount() < wanted && state.isRunning()) {
            workers.startOrRefuse(null, wanted);
        }
        Gate gate = plugins.gate();
        if (gate != null && timer.terms().key != null) {
            // Now, so that the key's own methods never run on the timer thread.
            gate.register(timer);
        }
        long due = timer.dueAt();
        add(timer);
        if (due > now || timer.isPeriodic()) {
            requireThread(timer, due);
        }
        if (due <= now) {
            moveDue(now);
        } else if (state.workerCount() == 0) {
            workers.ensureWorkers();
        }
        if (workers.areVirtual()) {
            keeper.hold();
        }
    }

    private void add(TimerFuture<?> timer) {
        lock.lock();
        try {
            if (timer.mayBeScheduled()) {
                store.add(timer);
                timer.live = true;
                live++;
                return;
            }
        } finally {
            lock.unlock();
        }
        throw state.refusal("it is shut down", null);
    }

    /** The thread stays for as long as any timer is live, so a periodic timer never finds that it cannot be started. */
    private void requireThread(TimerFuture<?> timer, long due) {
        try {
            setAlarm(due);
        } catch (Throwable noThread) {
            if (withdraw(timer)) {
                throw state.refusal("its timer thread could not be started", noThread);
            }
        }
    }

    private void setAlarm(long due) {
        if (!alarmSet) {
            alarmSet = true;
        }
        // Even a timer that is never due must have the thread, in case it is the last to need it.
        thread.wakeExactlyBy(due == Clock.NEVER ? due - 1 : due);
    }

    @Override
    public boolean allowsRepeats() {
        return state.isRunning();
    }

    @Override
    public boolean repeat(TimerFuture<?> timer, long now) {
        long due = timer.dueAt();
        if (due <= now) {
            return repeatLate(timer);
        }
        lock.lock();
        try {
            if (timer.isDone() || !timer.mayBeScheduled()) {
                return false;
            }
            setInLine(timer, false);
            store.addAgain(timer);
        } finally {
            lock.unlock();
        }
        setAlarm(due);
        return true;
    }

    private boolean repeatLate(TimerFuture<?> timer) {
        state.lock.lock();
        try {
            if (timer.isDone() || !timer.mayBeScheduled()) {
                return false;
            }
            if (passesGate(timer)) {
                backlog.addAll(timer);
            }
        } finally {
            state.lock.unlock();
        }
        workers.ensureWorkers();
        return true;
    }

    private boolean passesGate(TimerFuture<?> timer) {
        Gate gate = plugins.gate();
        boolean gated = timer.ticket != null || state.needsGate(timer.terms());
        return gate == null || !gated || gate.enterAccepted(timer);
    }

    @GuardedBy("lock")
    private void setInLine(TimerFuture<?> timer, boolean inLine) {
        if (timer.hasFixedRate() && timer.inLine != inLine) {
            timer.inLine = inLine;
            termsFactory.addTimersInLine(inLine ? 1 : -1);
        }
    }

    /** Moves the due timers to the backlog, and returns when to come back. */
    @Override
    public long perform(long now) {
        reviewPlanned = false;
        // A stop takes every timer out, unless an error cut it short.
        long horizon = state.isAtLeast(RunState.STOP) ? Clock.NEVER : now;
        if (nextDue() <= horizon) {
            moveDue(horizon);
        }
        long next = nextDue();
        if (next != Clock.NEVER) {
            setAlarm(next);
        }
        return next;
    }

    private long nextDue() {
        lock.lock();
        try {
            return store.nextDue();
        } finally {
            lock.unlock();
        }
    }

    private void moveDue(long now) {
        for (int moved = BATCH; moved == BATCH; ) {
            state.lock.lock();
            try {
                moved = 0;
                for (TimerFuture<?> timer; moved < BATCH && (timer = pollDue(now)) != null; moved++) {
                    if (now == Clock.NEVER) {
                        timer.abandon();
                    }
                    if (passesGate(timer)) {
                        backlog.add(timer);
                    }
                }
            } finally {
                state.lock.unlock();
            }
            capacity.recount();
            workers.ensureWorkers();
        }
        releaseLastWorker();
    }

    private @Nullable TimerFuture<?> pollDue(long now) {
        lock.lock();
        try {
            TimerFuture<?> timer = store.pollDue(now);
            if (timer != null) {
                setInLine(timer, true);
            }
            return timer;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean withdraw(TimerFuture<?> timer) {
        boolean last;
        lock.lock();
        try {
            if (!store.remove(timer)) {
                return false;
            }
            retire(timer);
            last = store.size() == 0;
        } finally {
            lock.unlock();
        }
        Envelope.release(timer);
        if (last) {
            afterLastLeft();
            termination.check();
        }
        return true;
    }

    @Override
    public void ended(TimerFuture<?> timer) {
        if (!timer.live) {
            return;
        }
        boolean last;
        lock.lock();
        try {
            retire(timer);
            last = store.size() == 0;
        } finally {
            lock.unlock();
        }
        if (last) {
            afterLastLeft();
        }
    }

    @GuardedBy("lock")
    private void retire(TimerFuture<?> timer) {
        timer.live = false;
        live--;
        setInLine(timer, false);
        store.forget(timer);
    }

    /** Lets go of the threads that were staying for timers. */
    private void afterLastLeft() {
        releaseLastWorker();
        keeper.release();
        if (alarmSet && !reviewPlanned) {
            // Not at once, since the next timer is often only a moment away.
            reviewPlanned = true;
            alarmSet = false;
            thread.wakeByIfRunning(Clock.in(Clock.SECOND));
        }
    }

    private void releaseLastWorker() {
        lock.lock();
        try {
            if (!keepingWorker || store.size() > 0) {
                return;
            }
            keepingWorker = false;
        } finally {
            lock.unlock();
        }
        roster.recallAll();
    }

    @Override
    public boolean needsWorker() {
        lock.lock();
        try {
            keepingWorker |= store.size() > 0;
            return store.size() > 0;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean needsThread() {
        lock.lock();
        try {
            return live > 0;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void threadKindChanged() {
        keeper.hold();
        keeper.release();
    }

    @Override
    public int size() {
        lock.lock();
        try {
            return store.size();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void copyTo(List<Runnable> tasks, int limit) {
        collect(tasks, task -> true, limit, false);
    }

    @Override
    public void moveTo(List<Runnable> tasks, Predicate<Runnable> filter, int limit) {
        collect(tasks, filter, limit, true);
    }

    private void collect(List<Runnable> tasks, Predicate<Runnable> filter, int limit, boolean takeOut) {
        lock.lock();
        try {
            for (TimerFuture<?> timer : store.matching(filter)) {
                if (tasks.size() < limit && tasks.add(timer) && takeOut) {
                    store.remove(timer);
                }
            }
        } finally {
            lock.unlock();
        }
    }
}
