package dev.bobbin.executor;

import dev.bobbin.api.PoolConfig;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ties one pool's components together. Each does one job and reaches the others through here.
 *
 * <p>A task passes {@link Submitter}, {@link Admission}, {@link Backlog} and {@link Worker}, and takes no lock on that
 * way. {@link #lock} is for the rare events that must not overlap: a change of run state, of settings or of the number
 * of workers, and any move of waiting tasks. The components' own small locks are taken inside it, never around it.
 */
final class Engine {
    static final System.Logger LOG = System.getLogger("dev.bobbin");

    final ReentrantLock lock = new ReentrantLock();
    final Terms plainTerms = new Terms(this);
    final Lifecycle lifecycle = new Lifecycle(this);
    final Yields yields = new Yields(this);
    final IdleWorkers idle = new IdleWorkers(this);
    final Admission admission = new Admission(this);
    final Rejections rejections = new Rejections(this);
    final BlockedSubmitters blocked = new BlockedSubmitters(new SpinBudget(yields));
    final Workers workers = new Workers(this);
    final Pace pace = new Pace();
    final SpinBudget resultSpin = new SpinBudget(yields);
    final Timers timers = new Timers(this);
    final Ticker ticker = new Ticker(this);
    final Supervisor supervisor = new Supervisor(this);
    final KeyLanes keys = new KeyLanes(this);
    final Leases leases = new Leases();
    final Hooks hooks = new Hooks(this);
    final Statistics statistics = new Statistics(this);
    final Threads threads = new Threads();
    final Backlog backlog;

    volatile Wiring wiring;

    Engine(PoolConfig config, Parts parts) {
        wiring = new Wiring(config, parts);
        backlog = new Backlog(this, wiring.queue());
    }

    String name() {
        return wiring.config.name();
    }

    /** Runs {@code action} under the pool's lock. */
    <T extends @Nullable Object> T locked(Supplier<T> action) {
        lock.lock();
        try {
            return action.get();
        } finally {
            lock.unlock();
        }
    }

    void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }

    /** Finds workers for tasks that entered the backlog by any way but {@link Admission}. */
    void attendToBacklog() {
        workers.cover();
        idle.signal();
    }

    /** Takes matching tasks and timers out of wherever they wait. The caller holds them now, and must release each. */
    List<Runnable> extract(Predicate<Runnable> filter, int limit) {
        return locked(() -> {
            List<Runnable> tasks = extractQueued(filter, limit);
            tasks.addAll(timers.remove(filter, limit - tasks.size()));
            return tasks;
        });
    }

    /** Acts as {@link #extract}, but leaves the timers that are not yet due. */
    List<Runnable> extractQueued(Predicate<Runnable> filter, int limit) {
        return locked(() -> {
            List<Runnable> tasks = backlog.remove(filter, limit);
            tasks.addAll(keys.remove(filter, limit - tasks.size()));
            return tasks;
        });
    }

    /** Passes each extracted task to {@code fate}, and returns them as their submitters know them. */
    List<Runnable> dispose(List<Runnable> tasks, Consumer<Runnable> fate) {
        tasks.forEach(fate);
        if (!tasks.isEmpty()) {
            blocked.signalAll();
            lifecycle.tryTerminate();
        }
        tasks.replaceAll(Envelope::visible);
        return tasks;
    }

    /** Returns the tasks and timers that have not started, as they are stored. */
    List<Runnable> waiting() {
        List<Runnable> tasks = new ArrayList<>();
        extract(task -> !tasks.add(task), Integer.MAX_VALUE);
        return tasks;
    }

    RejectedExecutionException refusal(String reason, @Nullable Throwable cause) {
        return new RejectedExecutionException("Pool '" + name() + "' refused the task: " + reason, cause);
    }

    void warn(String message, @Nullable Throwable cause) {
        LOG.log(Level.WARNING, "Pool '" + name() + "': " + message, cause);
    }
}
