package dev.bobbin.executor;

/**
 * Looks at a busy pool at intervals, on the ticker's thread, for deadlines and adaptive sizing. It stands down when
 * every worker is idle, and the first to become busy again calls it back.
 */
final class Supervisor {
    /** Short tasks would otherwise each wake the ticker, only for it to find the pool idle again. */
    private static final long SHORTEST_DUTY = 250 * Clock.MILLISECOND;

    private final Engine engine;
    final Deadlines deadlines;
    final AdaptiveSizing sizing;

    private volatile boolean onDuty;
    private volatile long calledAt;

    Supervisor(Engine engine) {
        this.engine = engine;
        deadlines = new Deadlines(engine);
        sizing = new AdaptiveSizing(engine);
    }

    /** The worker has left the idle count before it reads onDuty; tick does the two in the other order. */
    void workerBusy() {
        if (!onDuty && engine.wiring.supervised) {
            call();
        }
    }

    void settingsChanged(Wiring old) {
        Wiring wiring = engine.wiring;
        if (wiring.config.adaptive() != old.config.adaptive() || wiring.core != old.core || wiring.max != old.max) {
            sizing.reset();
        }
        if (wiring.supervised && isBusy()) {
            call();
        }
    }

    private void call() {
        calledAt = Clock.now();
        onDuty = true;
        try {
            engine.ticker.wakeBy(calledAt);
        } catch (OutOfMemoryError noThread) {
            onDuty = false;
            engine.warn("deadlines and adaptive sizing have no thread", noThread);
        }
    }

    /** Returns when to look again. */
    long tick(long now) {
        if (!onDuty) {
            return Clock.NEVER;
        }
        Wiring wiring = engine.wiring;
        long next = Math.min(deadlines.enforce(wiring, now), sizing.adjust(wiring, now));
        if (wiring.supervised && (isBusy() || now < calledAt + SHORTEST_DUTY)) {
            return next;
        }
        onDuty = false;
        if (engine.wiring.supervised && isBusy()) {
            onDuty = true;
            return now;
        }
        return Clock.NEVER;
    }

    private boolean isBusy() {
        return engine.idle.count() < engine.workers.count();
    }
}
