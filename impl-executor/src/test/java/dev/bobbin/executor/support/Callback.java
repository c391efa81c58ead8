package dev.bobbin.executor.support;

import java.util.concurrent.FutureTask;

/** A future of the user's own, whose {@code done} runs the given code on the thread that completes or cancels it. */
public final class Callback extends FutureTask<Void> {
    private final Runnable whenDone;

    public Callback(Runnable whenDone) {
        super(() -> null);
        this.whenDone = whenDone;
    }

    @Override
    protected void done() {
        whenDone.run();
    }
}
