package dev.bobbin.runtime;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** One time limit for a series of waits. */
final class Deadline {
    private final long start = System.nanoTime();
    private final long allowed;

    Deadline(Duration limit) {
        allowed = NANOSECONDS.convert(limit);
    }

    /** Is zero or less once the time is up. */
    long nanosLeft() {
        return allowed - (System.nanoTime() - start);
    }

    /** Waits until all have ended, in whatever way, and returns false instead if the time runs out. */
    boolean await(Collection<? extends Future<?>> futures) throws InterruptedException {
        for (Future<?> future : futures) {
            try {
                future.get(nanosLeft(), NANOSECONDS);
            } catch (ExecutionException | CancellationException ended) {
                // Whoever owns the future reports how it ended.
            } catch (TimeoutException e) {
                return false;
            }
        }
        return true;
    }

    /** Waits on a thread that is not ours. An interrupt ends the wait and stays set. */
    void awaitKeepingInterrupt(Collection<? extends Future<?>> futures) {
        try {
            await(futures);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
