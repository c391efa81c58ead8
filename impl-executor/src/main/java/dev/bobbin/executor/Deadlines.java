package dev.bobbin.executor;

/** Enforces {@code queueTimeout} and {@code runTimeout}. Neither acts early; each may act a fraction of itself late. */
final class Deadlines {
    private static final int CHECKS_PER_TIMEOUT = 8;

    /** A sweep holds the workers up, so sweeps get one part in this many of the time. */
    private static final int SWEEP_SHARE = 20;

    private final Engine engine;

    // Only the ticker touches these.
    private long sweptAt;
    private long sweepCost;

    Deadlines(Engine engine) {
        this.engine = engine;
    }

    /** Asked by a worker about the task that it has just taken, so that no task ever starts late. */
    boolean dropIfExpired(Runnable task) {
        boolean expired = hasExpired(task, Clock.now());
        if (expired) {
            drop(task);
        }
        return expired;
    }

    private boolean hasExpired(Runnable task, long now) {
        return task instanceof Envelope envelope
                && envelope.terms.expires
                && now - envelope.terms.submittedAt > engine.wiring.queueTimeout
                && Drops.isAllowed(task)
                && !Drops.isCancelled(task);
    }

    private void drop(Runnable task) {
        engine.hooks.drop(task, engine.statistics.expired);
    }

    /** Returns when to come back. */
    long enforce(Wiring wiring, long now) {
        return Math.min(sweepQueue(wiring.queueTimeout, now), interruptOverruns(wiring.runTimeout, now));
    }

    /** Tells waiters, and frees the places, even while no worker gets as far as the expired tasks. */
    private long sweepQueue(long timeout, long now) {
        if (timeout == Clock.NEVER) {
            return Clock.NEVER;
        }
        if (now >= nextSweep(timeout)) {
            engine.dispose(engine.extractQueued(task -> hasExpired(task, now), Integer.MAX_VALUE), this::drop);
            sweptAt = Clock.now();
            sweepCost = Math.min(sweptAt - now, Clock.SECOND / SWEEP_SHARE);
        }
        return nextSweep(timeout);
    }

    private long nextSweep(long timeout) {
        return sweptAt + Math.max(interval(timeout), SWEEP_SHARE * sweepCost);
    }

    private long interruptOverruns(long timeout, long now) {
        if (timeout == Clock.NEVER) {
            return Clock.NEVER;
        }
        for (Worker worker : engine.workers.all()) {
            Meter meter = worker.meter;
            Meter.Run run = meter.observe();
            if (run != null && now - run.latestStart() >= timeout && meter.markOverrun(run)) {
                worker.interruptIf(task -> {
                    boolean same = meter.completed() == run.number();
                    engine.statistics.overrun.add(same ? 1 : 0);
                    return same;
                });
            }
        }
        return now + interval(timeout);
    }

    private static long interval(long timeout) {
        return Math.max(Clock.MILLISECOND, Math.min(timeout / CHECKS_PER_TIMEOUT, Clock.SECOND));
    }
}
