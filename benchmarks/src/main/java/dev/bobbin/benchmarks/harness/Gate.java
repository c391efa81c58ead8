package dev.bobbin.benchmarks.harness;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;

/** Keeps a pool's workers occupied, so that what is submitted meanwhile waits. */
public final class Gate {
    private final CountDownLatch opened = new CountDownLatch(1);

    private Gate() {}

    /** Returns once this many workers are held. */
    public static Gate hold(Executor pool, int workers) {
        Gate gate = new Gate();
        CountDownLatch held = new CountDownLatch(workers);
        for (int i = 0; i < workers; i++) {
            pool.execute(() -> {
                held.countDown();
                Await.open(gate.opened);
            });
        }
        Await.open(held);
        return gate;
    }

    /** Lets the workers go. */
    public void open() {
        opened.countDown();
    }
}
