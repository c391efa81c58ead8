package dev.bobbin.executor.support;

import java.util.concurrent.Callable;

/** The exception that tests throw on purpose. Any other that the engine reports fails the test. */
public final class Planned extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Planned() {
        super("thrown on purpose");
    }

    public Runnable asRunnable() {
        return () -> {
            throw this;
        };
    }

    public <T> Callable<T> asCallable() {
        return () -> {
            throw this;
        };
    }

    /** Returns whether the failure is, or was caused by, one of these. */
    static boolean explains(Throwable failure) {
        return failure != null && (failure instanceof Planned || explains(failure.getCause()));
    }
}
