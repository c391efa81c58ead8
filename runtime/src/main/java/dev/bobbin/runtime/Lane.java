package dev.bobbin.runtime;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;

/** Passes jobs on in order of arrival, so that only so many run at once. It has no thread of its own. */
final class Lane implements Executor {
    private final Executor threads;
    private final Queue<Runnable> waiting = new ArrayDeque<>(2);
    private int freePlaces;

    Lane(Executor threads, int width) {
        this.threads = threads;
        this.freePlaces = width;
    }

    @Override
    public void execute(Runnable job) {
        synchronized (this) {
            waiting.add(job);
        }
        widen(0);
    }

    /** Lets more jobs run at once, or fewer, and starts the next one if there is a place for it. */
    void widen(int places) {
        Runnable job;
        synchronized (this) {
            freePlaces += places;
            if (freePlaces <= 0 || waiting.isEmpty()) {
                return;
            }
            freePlaces--;
            job = waiting.remove();
        }
        threads.execute(() -> {
            try {
                job.run();
            } finally {
                widen(1);
            }
        });
    }
}
