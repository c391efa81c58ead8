package dev.bobbin.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one pool in line with its configuration. Whatever happens, be it an edit, a provider's coming, going or answer,
 * a fault or a name set free, leads to one more <em>pass</em> of the {@link Reconciler}, which compares what is wanted
 * with what there is. Passes run one at a time and never wait for a provider, so events may come in any order and number.
 *
 * <p>A pass is due from the event until one has run to its end. If it cannot start or finish for lack of threads or
 * memory it stays due, and the clock asks for it again, so no edit is lost.
 */
final class PoolController {
    /** Someone who waits for a whole pass and, if {@code untilSettled}, for one that leaves no provider to answer. */
    private record Waiter(CompletableFuture<Void> done, boolean untilSettled) {}

    private final String pid;
    private final PoolControllers controllers;
    private final Executor passes;
    private final PartRequests requests;
    private final Reconciler reconciler;
    private final AtomicBoolean passQueued = new AtomicBoolean();
    private volatile boolean passDue;

    @GuardedBy("this")
    private @Nullable PoolProperties wanted;

    /** Deletions that no pass has dealt with. The pool must end even if the configuration has been made again since. */
    @GuardedBy("this")
    private int deletions;

    @GuardedBy("this")
    private boolean savedAgain;

    @GuardedBy("this")
    private final List<Waiter> waiters = new ArrayList<>(0);

    PoolController(String pid, PoolControllers controllers, PartCatalog catalog, Background background) {
        this.pid = pid;
        this.controllers = controllers;
        this.passes = background.serialExecutor();
        this.requests = new PartRequests(catalog, this::requestPass);
        this.reconciler = new Reconciler(this, controllers, requests, background);
    }

    synchronized void update(PoolProperties properties) {
        wanted = properties;
        savedAgain = true;
        passDue = true;
    }

    synchronized void delete() {
        wanted = null;
        deletions++;
        passDue = true;
    }

    /** Returns whether the configuration is gone, and a pass has ended its pool. */
    synchronized boolean isFinished() {
        return wanted == null && deletions == 0;
    }

    /** Has a pass begin after this call. */
    void requestPass() {
        passDue = true;
        if (passQueued.compareAndSet(false, true)) {
            try {
                passes.execute(this::pass);
            } catch (RejectedExecutionException | OutOfMemoryError shortage) {
                passQueued.set(false);
            }
        }
    }

    /** Called at each tick. */
    void requestPassIfDue() {
        if (passDue) {
            requestPass();
        }
    }

    /** Returns a future that is done after a whole pass. */
    Future<?> afterNextPass() {
        return addWaiter(false);
    }

    /** Returns a future that is done after a whole pass that leaves no provider still to answer. */
    Future<?> settled() {
        return addWaiter(true);
    }

    String pid() {
        return pid;
    }

    PartRequests requests() {
        return requests;
    }

    private Future<?> addWaiter(boolean untilSettled) {
        Waiter waiter = new Waiter(new CompletableFuture<>(), untilSettled);
        synchronized (this) {
            waiters.add(waiter);
        }
        requestPass();
        return waiter.done();
    }

    private void pass() {
        passQueued.set(false);
        passDue = false;
        try {
            reconcile();
        } catch (RejectedExecutionException | OutOfMemoryError shortage) {
            passDue = true;
        }
    }

    private void reconcile() {
        PoolProperties target;
        int deleted;
        List<Waiter> waiting;
        synchronized (this) {
            target = wanted;
            deleted = deletions;
            waiting = List.copyOf(waiters);
            if (savedAgain) {
                requests.forgetFailures();
                savedAgain = false;
            }
        }
        if (deleted > 0) {
            reconciler.retire();
            synchronized (this) {
                deletions -= deleted;
            }
        }
        requests.forgetFailuresDueForRetry();
        boolean pending = target != null && !controllers.isClosed() && reconciler.converge(target);
        reconciler.releaseUnused(target);
        // Nothing but the clock tells that a silent provider's time is up, or that a shortage may be over.
        if (pending || reconciler.hasToRetry()) {
            passDue = true;
        }
        release(waiting, pending);
    }

    private void release(List<Waiter> waiting, boolean pending) {
        for (Waiter waiter : waiting) {
            if (!pending || !waiter.untilSettled()) {
                waiter.done().complete(null);
            }
        }
        synchronized (this) {
            waiters.removeIf(waiter -> waiter.done().isDone());
        }
    }
}
