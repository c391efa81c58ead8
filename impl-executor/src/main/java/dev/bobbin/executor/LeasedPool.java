package dev.bobbin.executor;

import dev.bobbin.api.RunState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;

/**
 * A lease: a run state and a count of unfinished tasks of its own, over a shared engine.
 *
 * <p>A submitter counts its task in and then reads the state; shutdown writes the state and then reads the count. So a
 * task is either refused or waited for.
 */
final class LeasedPool extends Scheduler implements Lease {
    final String owner;
    final Tally tasks = new Tally();
    final LongAdder rejected = new LongAdder();
    final LongAdder failed = new LongAdder();

    private final Terms terms;
    private final AtomicReference<RunState> state = new AtomicReference<>(RunState.RUNNING);
    private final CountDownLatch terminated = new CountDownLatch(1);
    private volatile boolean repeats = true;

    private LeasedPool(Engine engine, String owner) {
        super(engine);
        this.owner = owner;
        terms = engine.plainTerms.forView(this, 0, null);
    }

    static LeasedPool open(Engine engine, String owner) {
        LeasedPool lease = new LeasedPool(engine, owner);
        engine.leases.add(lease);
        lease.advanceTo(engine.lifecycle.state());
        return lease;
    }

    @Override
    Terms terms() {
        return terms;
    }

    void taskBegan(Envelope task) {
        tasks.in();
        if (isShutdown()) {
            taskEnded();
            throw closed();
        }
        task.loader = Thread.currentThread().getContextClassLoader();
    }

    void taskEnded() {
        tasks.out();
        if (isShutdown()) {
            tryTerminate();
        }
    }

    void requireOpen() {
        if (isShutdown()) {
            throw closed();
        }
    }

    private RejectedExecutionException closed() {
        return engine.refusal(
                engine.lifecycle.isRunning() ? "the lease of " + owner + " is shut down" : "it is shut down", null);
    }

    boolean allowsRepeats() {
        return repeats;
    }

    boolean isStopped() {
        return runState() == RunState.STOP;
    }

    /** Moves on to {@code target}, or as far towards it as the unfinished tasks allow. */
    void advanceTo(RunState target) {
        if (target != RunState.RUNNING) {
            RunState reachable = target == RunState.SHUTDOWN ? target : RunState.STOP;
            state.accumulateAndGet(reachable, (now, next) -> now.compareTo(next) < 0 ? next : now);
            tryTerminate();
        }
    }

    private void tryTerminate() {
        if (tasks.inside() == 0 && state.getAndSet(RunState.TERMINATED) != RunState.TERMINATED) {
            engine.leases.remove(this);
            terminated.countDown();
        }
    }

    @Override
    public RunState runState() {
        return Objects.requireNonNull(state.get());
    }

    @Override
    public void release() {
        advanceTo(RunState.SHUTDOWN);
        engine.blocked.signalAll();
    }

    @Override
    public void shutdown() {
        repeats = false;
        release();
        engine.dispose(extract(Drops::endsAtShutdown), Drops::cancel);
    }

    @Override
    public List<Runnable> shutdownNow() {
        repeats = false;
        // Taken out first, so that fewer of them meet a worker after the stop and start interrupted.
        release();
        List<Runnable> waiting = extract(task -> true);
        advanceTo(RunState.STOP);
        waiting.addAll(extract(task -> true));
        for (Worker worker : engine.workers.all()) {
            worker.interruptIf(task -> Envelope.leaseOf(task) == this);
        }
        return engine.dispose(waiting, Envelope::release);
    }

    private List<Runnable> extract(Predicate<Runnable> filter) {
        return isTerminated()
                ? new ArrayList<>()
                : engine.extract(task -> Envelope.leaseOf(task) == this && filter.test(task), Integer.MAX_VALUE);
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        Objects.requireNonNull(unit, "unit");
        return isTerminated() || terminated.await(timeout, unit);
    }

    @Override
    public List<Runnable> evict(Duration grace) {
        shutdown();
        engine.dispose(extract(task -> task instanceof TimerFuture), Drops::cancel);
        List<Runnable> neverRan = abandon(stopWithin(grace));
        engine.leases.forget(owner);
        if (tasks.total() > 0) {
            engine.workers.renew();
        }
        return neverRan;
    }
}
