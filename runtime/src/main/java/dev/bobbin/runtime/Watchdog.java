package dev.bobbin.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Duration;
import java.util.concurrent.Future;

/** Runs an action if a call into another bundle takes too long. The action never runs after {@link #cancel}. */
final class Watchdog {
    private final Future<?> timer;

    @GuardedBy("this")
    private boolean cancelled;

    @GuardedBy("this")
    private boolean fired;

    /** {@code onTimeout} must not block. */
    Watchdog(Background background, Duration timeout, Runnable onTimeout) {
        timer = background.schedule(timeout, () -> fire(onTimeout));
    }

    /** Returns whether the action has run. */
    boolean cancel() {
        timer.cancel(false);
        synchronized (this) {
            cancelled = true;
            return fired;
        }
    }

    private synchronized void fire(Runnable onTimeout) {
        if (!cancelled) {
            fired = true;
            onTimeout.run();
        }
    }
}
