package dev.bobbin.executor;

import dev.bobbin.api.PoolStats;
import dev.bobbin.api.RunState;
import dev.bobbin.executor.core.Shutdown;
import dev.bobbin.executor.core.WaitingTasks;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Drops;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A lease: a lifecycle of its own over a shared pool, which acts on the tasks that came through it and on no others. */
final class LeasedPool extends Stoppable implements Lease {
    private final LeaseAccount account;
    private final Terms terms;
    private final Leases leases;
    private final Shutdown stopping;
    private final WaitingTasks waiting;
    private final Supplier<PoolStats> stats;
    private final Runnable renewWorkers;
    private volatile boolean givenBack;

    LeasedPool(
            String holder,
            Intake intake,
            Leases leases,
            Shutdown stopping,
            WaitingTasks waiting,
            Supplier<PoolStats> stats,
            Runnable renewWorkers) {
        super(intake);
        this.leases = leases;
        this.stopping = stopping;
        this.waiting = waiting;
        this.stats = stats;
        this.renewWorkers = renewWorkers;
        account = new LeaseAccount(holder, intake.state(), leases::remove);
        terms = intake.plainTerms().withAccount(account, holder);
        leases.add(account);
        account.advanceTo(intake.state().runState());
    }

    @Override
    Terms terms() {
        return terms;
    }

    @Override
    public PoolStats stats() {
        return stats.get();
    }

    @Override
    public RunState runState() {
        return account.state();
    }

    private boolean owns(Runnable task) {
        return Envelope.accountOf(task) == account;
    }

    @Override
    public void release() {
        givenBack = true;
        refuseNewTasks();
    }

    private void refuseNewTasks() {
        account.advanceTo(RunState.SHUTDOWN);
        stopping.wakeSubmitters();
        leases.markShutDown(account, !givenBack);
    }

    @Override
    public void shutdown() {
        account.endRepeats();
        refuseNewTasks();
        cancel(Drops::endsAtShutdown);
    }

    @Override
    void cancelTimersDueAfter(Duration delay) {
        cancel(Drops.dueAfter(Clock.in(Clock.nanos(delay))));
    }

    private void cancel(Predicate<Runnable> which) {
        if (!isTerminated()) {
            waiting.cancelAll(task -> owns(task) && which.test(task), true);
        }
    }

    @Override
    public List<Runnable> shutdownNow() {
        return waiting.handBack(stop(task -> true));
    }

    @Override
    void stopNow() {
        abort();
    }

    /** Returns the tasks that it gave up. */
    private List<Runnable> abort() {
        String whose = "the lease of " + account.holder;
        int leftToRun = isTerminated() ? 0 : stopping.countLeftToRun(this::owns);
        List<Runnable> tasks = stop(Shutdown::mayBeGivenUp);
        stopping.giveUp(tasks, whose, leftToRun);
        return tasks;
    }

    /** Interrupts the lease's running tasks, and returns those waiting ones that match, which the caller holds. */
    private List<Runnable> stop(Predicate<Runnable> takeOut) {
        Predicate<Runnable> running = this::owns;
        account.endRepeats();
        refuseNewTasks();
        if (isTerminated()) {
            return new ArrayList<>();
        }
        try {
            // Taken out first, so that fewer of them meet a worker after the stop and start interrupted.
            return waiting.extract(task -> owns(task) && takeOut.test(task), Integer.MAX_VALUE, true);
        } finally {
            account.advanceTo(RunState.STOP);
            stopping.interrupt(running);
        }
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return account.awaitTermination(timeout, unit);
    }

    @Override
    public List<Runnable> evict(Duration grace) {
        givenBack = true;
        shutdown();
        cancel(Envelope::isTimer);
        List<Runnable> neverRan = drainWithin(grace) ? new ArrayList<>() : abort();
        account.evicted = true;
        leases.forget(account.holder);
        if (account.submitted() > 0) {
            renewWorkers.run();
        }
        return neverRan;
    }
}
