package dev.bobbin.executor.support;

import static dev.bobbin.executor.support.Waits.awaitParked;
import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** A second thread that makes one blocking call, so that the test can watch it wait. */
public final class Caller<T> {
    private final FutureTask<T> call;
    private final Thread thread;
    private volatile boolean endedInterrupted;

    private Caller(Callable<T> action) {
        call = new FutureTask<>(() -> {
            try {
                return action.call();
            } finally {
                endedInterrupted = Thread.currentThread().isInterrupted();
            }
        });
        thread = new Thread(call, "caller");
        thread.setDaemon(true);
    }

    public static <T> Caller<T> calling(Callable<T> action) {
        Caller<T> caller = new Caller<>(action);
        caller.thread.start();
        return caller;
    }

    public static Caller<Object> running(Runnable action) {
        return calling(Executors.callable(action));
    }

    public Caller<T> awaitBlocked() {
        awaitParked(thread);
        assertThat(call).isNotDone();
        return this;
    }

    public Caller<T> interrupt() {
        thread.interrupt();
        return this;
    }

    public T result() {
        return resultOf(call);
    }

    public Throwable failure() {
        return failureOf(call);
    }

    public boolean isDone() {
        return call.isDone();
    }

    public boolean endedInterrupted() {
        return endedInterrupted;
    }
}
