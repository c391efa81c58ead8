package dev.bobbin.runtime;

import java.time.Duration;
import java.util.concurrent.Future;

/** Rings if a call into another bundle takes too long. It never rings once it has been disarmed. */
final class Alarm {
    private final Future<?> timer;
    private boolean disarmed;
    private boolean rang;

    /** {@code bell} must not block. */
    Alarm(Background background, Duration delay, Runnable bell) {
        timer = background.after(delay, () -> ring(bell));
    }

    /** Returns whether it has rung. */
    boolean disarm() {
        timer.cancel(false);
        synchronized (this) {
            disarmed = true;
            return rang;
        }
    }

    private synchronized void ring(Runnable bell) {
        if (!disarmed) {
            rang = true;
            bell.run();
        }
    }
}
