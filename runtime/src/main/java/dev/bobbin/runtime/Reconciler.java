package dev.bobbin.runtime;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.runtime.Publisher.Publication;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Brings one pool as near to its configuration as the parts allow, and reports its status. The wanted settings are tried
 * first. If they are refused, the last good ones stay in force, on the best parts there are for them. Only the passes of
 * its {@link PoolController} call this, so it needs no lock.
 */
final class Reconciler {
    /** Why settings are not in force, and the status of a pool that has no others. */
    private record Refusal(PoolStatus status, String cause) {}

    private final PoolController controller;
    private final PoolControllers controllers;
    private final PartRequests requests;
    private final Background background;
    private @Nullable Wiring wiring;
    private @Nullable Publication publication;
    private boolean pending;
    private boolean shortage;

    Reconciler(PoolController controller, PoolControllers controllers, PartRequests requests, Background background) {
        this.controller = controller;
        this.controllers = controllers;
        this.requests = requests;
        this.background = background;
    }

    /** Ends the pool, if there is one. If this fails half-way it can be called again. */
    void retire() {
        Wiring ending = wiring;
        Publication leaving = publication;
        requests.clear();
        controllers.states().set(controller.pid(), null);
        if (ending != null && leaving != null) {
            controllers.trackDrain(ending, leaving.drained());
            leaving.retire();
        }
        wiring = null;
        publication = null;
        shortage = false;
    }

    /** Does what can be done now, and returns whether a provider has yet to answer. */
    boolean converge(PoolProperties target) {
        pending = false;
        shortage = false;
        Optional<Refusal> refusal = apply(target);
        Wiring running = wiring;
        if (running != null) {
            if (refusal.isPresent() || pending) {
                keepLastGoodSettings(running);
            }
            reportAndPublish(running, target, refusal);
        } else if (refusal.isPresent()) {
            Refusal why = refusal.get();
            report(target, new PoolInfo(target.name(), why.status(), why.cause(), "", target.given(), List.of()));
        }
        return pending;
    }

    /** Returns whether something has failed that may work later with no other change. */
    boolean hasToRetry() {
        return shortage || requests.hasRetriableFailure();
    }

    /** Lets go of the parts and names that are neither in use nor wanted. */
    void releaseUnused(@Nullable PoolProperties target) {
        Set<String> names = new HashSet<>();
        if (target != null && target.config() != null) {
            names.add(target.name());
        }
        if (wiring != null) {
            names.add(wiring.config().name());
        }
        requests.dropUnused(wiring == null ? List.of() : wiring.current().requests());
        controllers.release(controller, names);
    }

    /** Tries to put the wanted settings in force. While a provider has yet to answer, they are not refused either. */
    private Optional<Refusal> apply(PoolProperties target) {
        PoolConfig config = target.config();
        if (config == null) {
            return Optional.of(new Refusal(PoolStatus.INVALID, target.error()));
        }
        Optional<String> conflict = controllers.claim(controller, config.name());
        if (conflict.isPresent()) {
            return Optional.of(new Refusal(PoolStatus.INVALID, conflict.get()));
        }
        Selection next = requests.select(config, null);
        pending = next.pending();
        if (next.isComplete()) {
            return wire(next).map(cause -> new Refusal(shortage ? PoolStatus.WAITING : PoolStatus.INVALID, cause));
        }
        PoolStatus status = next.hasBadSettings() ? PoolStatus.INVALID : PoolStatus.WAITING;
        return pending && next.problems().isEmpty() ? Optional.empty() : Optional.of(new Refusal(status, next.cause()));
    }

    private void keepLastGoodSettings(Wiring running) {
        if (wire(requests.select(running.config(), running.current())).isPresent()) {
            // The queue that refused the backlog is marked as failed by now, so this selection leaves it out.
            wire(requests.select(running.config(), running.current()));
        }
        pending |= running.current().pending();
    }

    /** Starts or changes the pool, and returns the cause if it refuses. */
    private Optional<String> wire(Selection next) {
        Wiring running = wiring;
        if (running != null && running.current().isWiredLike(next)) {
            running.change(next);
            return Optional.empty();
        }
        Watchdog hang = new Watchdog(background, NamedProvider.TIMEOUT, () -> reportHang(running, next));
        try {
            if (running == null) {
                Wiring started = new Wiring(next, controller::requestPass);
                publication = controllers.adopt(started.pool());
                wiring = started;
            } else {
                running.change(next);
            }
            return Optional.empty();
        } catch (RuntimeException | LinkageError | OutOfMemoryError refusal) {
            return Optional.of(refused(running, next, refusal));
        } finally {
            hang.cancel();
        }
    }

    /**
     * A queue that may have taken part of the backlog must not be used. Another is asked for later, unless this was an
     * edit that the queue itself refused: that stays refused until it is saved again.
     */
    private String refused(@Nullable Wiring running, Selection next, Throwable refusal) {
        shortage |= refusal instanceof OutOfMemoryError || refusal.getCause() instanceof OutOfMemoryError;
        String cause = Describe.failure(refusal);
        if (running != null) {
            boolean retriable = shortage || next.config().equals(running.config());
            running.newQueueOf(next).ifPresent(queue -> queue.request().fail(cause, retriable));
        }
        return cause;
    }

    private void reportAndPublish(Wiring running, PoolProperties target, Optional<Refusal> refusal) {
        Selection current = running.current();
        PoolStatus status = current.problems().isEmpty() ? PoolStatus.ACTIVE : PoolStatus.DEGRADED;
        if (current.pending() && !current.hasEveryPart() && status == PoolStatus.ACTIVE) {
            // It is on a stand-in while a provider makes the part. The provider's answer leads to a report.
            return;
        }
        PoolConfig config = current.config();
        String refusedEdit = config.equals(target.config())
                ? ""
                : refusal.map(Refusal::cause).orElse("");
        report(
                target,
                new PoolInfo(config.name(), status, current.cause(), refusedEdit, config.toMap(), current.describe()));
        if (publication != null) {
            publication.publish();
        }
    }

    private void report(PoolProperties target, PoolInfo info) {
        String pid = controller.pid();
        WiredPool pool = wiring == null ? null : wiring.pool();
        controllers.states().set(pid, new PoolState(pid, target.file(), target.stored(), info, pool));
    }

    /** The engine calls the queues and the factory as it wires a pool, and one of them has not returned. */
    private void reportHang(@Nullable Wiring running, Selection next) {
        String cause = "the change has not finished in " + NamedProvider.TIMEOUT.toSeconds() + " s; it calls "
                + next.describeChangeFrom(running == null ? null : running.current());
        String pid = controller.pid();
        PoolConfig config = next.config();
        PoolInfo waiting = new PoolInfo(config.name(), PoolStatus.WAITING, cause, "", config.stated(), List.of());
        PoolState before = controllers.states().get(pid).orElse(new PoolState(pid, "", config.stated(), waiting, null));
        PoolInfo info = before.pool() == null ? waiting : withRefusedEdit(before.info(), cause);
        controllers.states().set(pid, new PoolState(pid, before.file(), before.stored(), info, before.pool()));
    }

    private static PoolInfo withRefusedEdit(PoolInfo info, String cause) {
        return new PoolInfo(info.name(), info.status(), info.cause(), cause, info.settings(), info.parts());
    }
}
