package dev.bobbin.executor;

import dev.bobbin.spi.ContextPropagator.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * What a task was submitted with. The tasks of one view share one instance; a task that carries a time or a context has
 * a copy of its own.
 */
final class Terms {
    final Engine engine;
    final @Nullable LeasedPool lease;
    final int priority;
    final @Nullable Object key;
    final @Nullable Snapshot context;

    /** When the task was submitted, or 0 if nobody needs to know. */
    final long submittedAt;

    /** How many tasks its wait stands for in the statistics; 0 if it is not timed. */
    final int weight;

    /** Whether {@code queueTimeout} was in force when it was submitted. */
    final boolean expires;

    Terms(Engine engine) {
        this(engine, null, 0, null, null, 0, 0, false);
    }

    private Terms(
            Engine engine,
            @Nullable LeasedPool lease,
            int priority,
            @Nullable Object key,
            @Nullable Snapshot context,
            long submittedAt,
            int weight,
            boolean expires) {
        this.engine = engine;
        this.lease = lease;
        this.priority = priority;
        this.key = key;
        this.context = context;
        this.submittedAt = submittedAt;
        this.weight = weight;
        this.expires = expires;
    }

    Terms forView(@Nullable LeasedPool lease, int priority, @Nullable Object key) {
        return new Terms(engine, lease, priority, key, null, 0, 0, false);
    }

    /** Returns the terms of a task that is being submitted now. */
    Terms forTask() {
        Wiring wiring = engine.wiring;
        int drawn = wiring.timeAll ? 1 : engine.statistics.sampler.draw();
        return drawn == 0 && !wiring.marksEveryTask ? this : marked(wiring, drawn);
    }

    private Terms marked(Wiring wiring, int drawn) {
        boolean mayExpire = wiring.queueTimeout != Clock.NEVER;
        long now = drawn > 0 || mayExpire ? Clock.now() : 0;
        return new Terms(engine, lease, priority, key, Contexts.capture(engine, wiring), now, drawn, mayExpire);
    }

    /** Returns the terms of a timer that is being scheduled now. It waits from its due time, and never expires. */
    Terms forTimer() {
        return withContext(Contexts.capture(engine, engine.wiring));
    }

    Terms withContext(@Nullable Snapshot snapshot) {
        return snapshot == null ? this : new Terms(engine, lease, priority, key, snapshot, 0, 0, false);
    }
}
