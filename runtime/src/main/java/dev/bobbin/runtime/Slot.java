package dev.bobbin.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One configuration's pool. Whatever happens, be it an edit, a provider's coming, going or answer, a fault or a name set
 * free, leads to one more <em>pass</em>, which compares what is wanted with what there is. Passes run one at a time and
 * never wait for a provider, so events may come in any order and number.
 */
final class Slot {
    /** How often a pass looks whether a silent provider's time is up. */
    private static final Duration RECHECK = Duration.ofMillis(500);

    private final String pid;
    private final Slots slots;
    private final Background background;
    private final Lane passes;
    private final OrderBook orders;
    private final Reconciler reconciler;

    // What the next pass starts from; guarded by this.
    private @Nullable PoolProperties wanted;
    private boolean deleted;
    private boolean delivered;
    private boolean passQueued;
    private final List<CompletableFuture<Void>> waiters = new ArrayList<>(0);

    private @Nullable Future<?> recheck;
    private volatile @Nullable PoolState state;

    Slot(String pid, Slots slots, PartCatalog catalog, Background background) {
        this.pid = pid;
        this.slots = slots;
        this.background = background;
        this.passes = new Lane(background, 1);
        this.orders = new OrderBook(catalog, this::nudge);
        this.reconciler = new Reconciler(this, slots, orders, background);
    }

    synchronized void deliver(PoolProperties properties) {
        wanted = properties;
        delivered = true;
    }

    synchronized void delete() {
        wanted = null;
        deleted = true;
    }

    synchronized boolean isVacant() {
        return wanted == null && !deleted;
    }

    /** Has a pass begin after this call. */
    void nudge() {
        synchronized (this) {
            if (passQueued) {
                return;
            }
            passQueued = true;
        }
        passes.execute(this::pass);
    }

    /** Returns a future that is done after a whole pass. */
    Future<?> passed() {
        nudge();
        return CompletableFuture.runAsync(() -> {}, passes);
    }

    /** Returns a future that is done after a whole pass that leaves no provider still to answer. */
    Future<?> settled() {
        CompletableFuture<Void> settled = new CompletableFuture<>();
        synchronized (this) {
            waiters.add(settled);
        }
        nudge();
        return settled;
    }

    String pid() {
        return pid;
    }

    OrderBook orders() {
        return orders;
    }

    Optional<PoolState> state() {
        return Optional.ofNullable(state);
    }

    void setState(@Nullable PoolState next) {
        state = next;
    }

    private void pass() {
        PoolProperties target;
        boolean wasDeleted;
        List<CompletableFuture<Void>> answered;
        synchronized (this) {
            target = wanted;
            wasDeleted = deleted;
            answered = List.copyOf(waiters);
            if (delivered) {
                orders.forgetFailures();
            }
            passQueued = deleted = delivered = false;
        }
        boolean pending = false;
        try {
            if (wasDeleted) {
                reconciler.retire();
            }
            pending = target != null && !slots.isClosed() && reconciler.converge(target);
        } finally {
            reconciler.tidy(target);
            if (recheck != null) {
                recheck.cancel(false);
            }
            recheck = pending ? background.after(RECHECK, this::nudge) : null;
            if (!pending) {
                release(answered);
            }
        }
    }

    private void release(List<CompletableFuture<Void>> answered) {
        synchronized (this) {
            waiters.subList(0, answered.size()).clear();
        }
        answered.forEach(waiter -> waiter.complete(null));
    }
}
