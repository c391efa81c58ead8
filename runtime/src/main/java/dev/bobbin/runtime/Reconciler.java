package dev.bobbin.runtime;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.runtime.Publisher.Publication;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Brings one pool as near to its configuration as the parts allow, and reports its status. The wanted settings are tried
 * first; failing that, the last good ones follow their own parts. Only the passes of its {@link Slot} call it.
 */
final class Reconciler {
    /** How long until a returning queue is tried again, after it could not take the backlog. */
    private static final Duration RETRY = Duration.ofSeconds(5);

    private final Slot slot;
    private final Slots slots;
    private final OrderBook orders;
    private final Background background;
    private @Nullable Wiring wiring;
    private @Nullable Publication publication;
    private boolean pending;

    Reconciler(Slot slot, Slots slots, OrderBook orders, Background background) {
        this.slot = slot;
        this.slots = slots;
        this.orders = orders;
        this.background = background;
    }

    /** Ends the pool, if there is one. */
    void retire() {
        Wiring ending = wiring;
        Publication leaving = publication;
        if (ending != null && leaving != null) {
            slots.watchDrain(ending, leaving.drained());
        }
        wiring = null;
        publication = null;
        orders.clear();
        slots.report(slot, null);
        if (leaving != null) {
            leaving.retire();
        }
    }

    /** Does what can be done now, and returns whether a provider has yet to answer. */
    boolean converge(PoolProperties target) {
        pending = false;
        reconcile(target);
        return pending;
    }

    /** Lets go of the parts and names that are neither in use nor wanted. */
    void tidy(@Nullable PoolProperties target) {
        Set<String> names = new HashSet<>();
        if (target != null && target.config() != null) {
            names.add(target.name());
        }
        if (wiring != null) {
            names.add(wiring.config().name());
        }
        orders.sweep(wiring == null ? List.of() : wiring.serving().orders());
        slots.release(slot, names);
    }

    private void reconcile(PoolProperties target) {
        Optional<Refusal> refusal = apply(target);
        Wiring running = wiring;
        if (running == null) {
            refusal.ifPresent(why -> report(
                    target, new PoolInfo(target.name(), why.status(), why.cause(), "", target.given(), List.of())));
            return;
        }
        boolean inForce = running.config().equals(target.config());
        if (refusal.isPresent() || pending) {
            keepServing(running);
        }
        Selection serving = running.serving();
        PoolStatus status = serving.problems().isEmpty() ? PoolStatus.ACTIVE : PoolStatus.DEGRADED;
        if (serving.pending() && !serving.hasEveryPart() && status == PoolStatus.ACTIVE) {
            // On a stand-in while a provider works on the part: the report that follows its answer says it all.
            return;
        }
        String refusedEdit = inForce ? "" : refusal.map(Refusal::cause).orElse("");
        PoolConfig config = serving.config();
        report(
                target,
                new PoolInfo(config.name(), status, serving.cause(), refusedEdit, config.toMap(), serving.describe()));
        if (publication != null) {
            publication.refresh();
        }
    }

    /** Tries to put the wanted settings in force. While a provider has yet to answer, they are not refused either. */
    private Optional<Refusal> apply(PoolProperties target) {
        PoolConfig config = target.config();
        if (config == null) {
            return Optional.of(new Refusal(PoolStatus.INVALID, target.error()));
        }
        Optional<String> clash = slots.claim(slot, config.name());
        if (clash.isPresent()) {
            return Optional.of(new Refusal(PoolStatus.INVALID, clash.get()));
        }
        Selection next = orders.select(config, null);
        pending = next.pending();
        if (next.isComplete()) {
            return wire(next).map(cause -> new Refusal(PoolStatus.INVALID, cause));
        }
        PoolStatus status = next.hasBadSettings() ? PoolStatus.INVALID : PoolStatus.WAITING;
        return pending && next.problems().isEmpty() ? Optional.empty() : Optional.of(new Refusal(status, next.cause()));
    }

    /** Keeps the last good settings on the best parts there are now. */
    private void keepServing(Wiring running) {
        if (wire(orders.select(running.config(), running.serving())).isPresent()) {
            // The queue that refused is marked as failed by now, so this goes round it.
            wire(orders.select(running.config(), running.serving()));
        }
        pending |= running.serving().pending();
    }

    /** Starts or changes the pool, and returns the cause if it refuses. */
    private Optional<String> wire(Selection next) {
        Wiring running = wiring;
        if (running != null && running.serving().wiresLike(next)) {
            running.change(next);
            return Optional.empty();
        }
        Alarm stuck = new Alarm(background, Offer.PATIENCE, () -> reportStuck(running, next));
        try {
            if (running == null) {
                Wiring started = new Wiring(next, slot::nudge);
                wiring = started;
                publication = slots.adopt(started.pool());
            } else {
                running.change(next);
            }
            return Optional.empty();
        } catch (RuntimeException | LinkageError refusal) {
            String cause = Describe.failure(refusal);
            if (running != null) {
                boolean restoring = next.config().equals(running.config());
                running.newQueueOf(next).ifPresent(queue -> discard(queue.order(), cause, restoring));
            }
            return Optional.of(cause);
        } finally {
            stuck.disarm();
        }
    }

    /** The engine calls the queues and the factory as it wires a pool, and one of them has not returned. */
    private void reportStuck(@Nullable Wiring running, Selection next) {
        String cause = "the change has not finished in " + Offer.PATIENCE.toSeconds() + " s; it calls "
                + next.calledInChangeFrom(running == null ? null : running.serving());
        PoolState before = slot.state().orElse(null);
        PoolConfig config = next.config();
        PoolInfo info = before != null && before.pool() != null
                ? withRefusedEdit(before.info(), cause)
                : new PoolInfo(config.name(), PoolStatus.WAITING, cause, "", config.stated(), List.of());
        slots.report(
                slot,
                new PoolState(
                        slot.pid(),
                        before == null ? "" : before.file(),
                        before == null ? config.stated() : before.stored(),
                        info,
                        before == null ? null : before.pool()));
    }

    private static PoolInfo withRefusedEdit(PoolInfo info, String cause) {
        return new PoolInfo(info.name(), info.status(), info.cause(), cause, info.settings(), info.parts());
    }

    /** A queue that took part of a backlog must not be used. An edit stays refused, but a pool is not left degraded. */
    private void discard(Order queue, String cause, boolean retry) {
        queue.fail(cause);
        if (retry) {
            background.after(RETRY, () -> {
                orders.forget(queue);
                slot.nudge();
            });
        }
    }

    private void report(PoolProperties target, PoolInfo info) {
        slots.report(
                slot,
                new PoolState(slot.pid(), target.file(), target.stored(), info, wiring == null ? null : wiring.pool()));
    }

    /** Why settings are not in force, and the status of a pool that has no others. */
    private record Refusal(PoolStatus status, String cause) {}
}
