package dev.bobbin.executor;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.ManagedPool.Aborted;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolListener;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.RunState;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** A pool as its owner holds it. Each method goes to the part of the engine whose job it is. */
final class Pool extends Stoppable implements OpenPool {
    private final Engine engine;
    private final PoolState state;
    private final Terms terms;
    private final PartLookup lookup;

    /** One change of settings at a time. The providers of its parts are called under this, and not the pool's lock. */
    private final ReentrantLock changeLock = new ReentrantLock();

    @GuardedBy("changeLock")
    private Wiring wiring;

    private Pool(Engine engine, Wiring wiring, PartLookup lookup) {
        super(engine.intake());
        this.engine = engine;
        this.wiring = wiring;
        this.lookup = lookup;
        state = intake.state();
        terms = intake.plainTerms();
    }

    /** Makes a pool. {@code container} is as for {@link Wiring#of}. */
    static Pool open(PoolConfig config, Parts given, PartLookup lookup, boolean container) {
        Wiring wiring = Wiring.of(config, given, lookup, null, container);
        Pool pool = new Pool(new Engine(wiring.toSettings()), wiring, lookup);
        for (String warning : wiring.config.warnings()) {
            pool.state.warn(warning, null);
        }
        if (config.prestart()) {
            pool.prestartAllCoreThreads();
        }
        return pool;
    }

    @Override
    Terms terms() {
        return terms;
    }

    @Override
    public void reconfigure(PoolConfig config) {
        change(config, Parts.none(), false);
    }

    @Override
    public void reconfigure(PoolConfig config, Parts given) {
        change(config, given, false);
    }

    @Override
    public void rewire(PoolConfig config, Parts parts) {
        change(config, parts, true);
    }

    private void change(PoolConfig config, Parts given, boolean container) {
        Objects.requireNonNull(config, "config");
        changeLock.lock();
        try {
            Wiring next = Wiring.of(config, given, lookup, wiring, container);
            engine.reconfiguration().apply(next.toSettings());
            wiring = next;
        } finally {
            changeLock.unlock();
        }
    }

    @Override
    public Lease lease(String owner) {
        return engine.newLease(Objects.requireNonNull(owner, "owner"));
    }

    @Override
    public void renewWorkers() {
        engine.workers().renew();
    }

    @Override
    public void onFault(BiConsumer<PartKind, Throwable> observer) {
        engine.listeners().observeFaults(observer);
    }

    @Override
    public RunState runState() {
        return state.runState();
    }

    @Override
    public void shutdown() {
        Leases leases = engine.leases();
        try {
            engine.shutdown().shutdown();
        } finally {
            leases.follow(runState());
        }
    }

    @Override
    public List<Runnable> shutdownNow() {
        Leases leases = engine.leases();
        try {
            return engine.shutdown().shutdownNow();
        } finally {
            leases.follow(runState());
        }
    }

    @Override
    void stopNow() {
        abort();
    }

    @Override
    public Aborted abort() {
        Leases leases = engine.leases();
        try {
            return engine.shutdown().abort();
        } finally {
            leases.follow(runState());
        }
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return engine.termination().await(timeout, unit);
    }

    @Override
    public List<Runnable> stop(Duration grace) {
        return drainWithin(grace) ? new ArrayList<>() : shutdownNow();
    }

    @Override
    public void cancelTimersDueAfter(Duration delay) {
        engine.operations().cancelTimersDueAfter(delay);
    }

    @Override
    public int interrupt(Predicate<RunningTask> which) {
        return engine.operations().interrupt(Objects.requireNonNull(which, "which"));
    }

    @Override
    public int cancelWaiting(String owner) {
        return engine.operations().cancelWaiting(Objects.requireNonNull(owner, "owner"));
    }

    @Override
    public boolean prestartCoreThread() {
        return engine.workers().startIdle(1, state.settings().core) == 1;
    }

    @Override
    public int prestartAllCoreThreads() {
        int core = state.settings().core;
        return engine.workers().startIdle(core, core);
    }

    @Override
    public boolean remove(Runnable task) {
        return engine.operations().remove(task);
    }

    @Override
    public List<Runnable> removeIf(Predicate<Runnable> filter) {
        return engine.operations().removeIf(filter);
    }

    @Override
    public List<Runnable> drain(int limit) {
        return engine.operations().drain(limit);
    }

    @Override
    public void purge() {
        engine.operations().purge();
    }

    @Override
    public boolean offer(Runnable task, Duration patience) throws InterruptedException {
        return intake.offer(Objects.requireNonNull(task, "task"), Clock.nanos(patience));
    }

    @Override
    public void checkQueue() {
        engine.workers().ensureWorkers();
    }

    @Override
    public ThreadFactory threadFactory() {
        return state.settings().factory;
    }

    @Override
    public int poolSize() {
        return state.workerCount();
    }

    @Override
    public int activeCount() {
        return engine.reports().activeCount();
    }

    @Override
    public int queueSize() {
        return engine.reports().queueSize();
    }

    @Override
    public Collection<Runnable> waitingTasks() {
        return engine.reports().waitingTasks();
    }

    @Override
    public PoolStats stats() {
        return engine.reports().stats();
    }

    @Override
    public PoolActivity activity() {
        return engine.reports().activity();
    }

    @Override
    public void addListener(PoolListener listener) {
        engine.listeners().add(listener);
    }

    @Override
    public void removeListener(PoolListener listener) {
        engine.listeners().remove(listener);
    }
}
