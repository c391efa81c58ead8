package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import java.util.function.Function;

/** Puts new settings and parts in force: first the one step that can fail, then all the others. */
final class Reconfiguration {
    private final Engine engine;

    Reconfiguration(Engine engine) {
        this.engine = engine;
    }

    void begin() {
        PoolConfig config = engine.wiring.config;
        config.warnings().forEach(warning -> engine.warn(warning, null));
        prestart(config);
    }

    /** One change at a time, but the providers behind {@code parts} are called without the pool's lock. */
    synchronized void apply(PoolConfig config, Function<Wiring, Parts> parts) {
        Wiring old = engine.wiring;
        Wiring next = new Wiring(config, parts.apply(old));
        engine.locked(() -> {
            Runnable commit = () -> engine.wiring = next;
            if (next.queue() == old.queue()) {
                commit.run();
            } else {
                swapQueue(next, commit);
            }
            engine.keys.recountRoom();
            engine.admission.refresh();
        });
        if (next.factory != old.factory) {
            engine.workers.renew();
        } else if (next.max != old.max || next.permanent != old.permanent || next.keepAlive != old.keepAlive) {
            engine.workers.recall();
        }
        if (!config.equals(old.config)) {
            config.warnings().stream()
                    .filter(warning -> !old.config.warnings().contains(warning))
                    .forEach(warning -> engine.warn(warning, null));
            engine.supervisor.settingsChanged(old);
            prestart(config);
        }
        engine.attendToBacklog();
        engine.blocked.signalAll();
    }

    private void swapQueue(Wiring next, Runnable commit) {
        try {
            engine.backlog.swap(next.queue(), commit);
        } catch (RuntimeException refusal) {
            throw new IllegalArgumentException(
                    "queue=" + next.config.queue() + ": " + next.parts.describe(PartKind.QUEUE) + " "
                            + refusal.getMessage(),
                    refusal);
        }
    }

    private void prestart(PoolConfig config) {
        if (config.prestart()) {
            engine.workers.startIdle(config.core(), config.core());
        }
    }
}
