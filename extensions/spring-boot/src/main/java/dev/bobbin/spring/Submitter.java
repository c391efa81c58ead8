package dev.bobbin.spring;

import dev.bobbin.api.PoolView;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskRejectedException;

/** A pool or one of its views, with the manners of Spring's executors. Each future it returns is the pool's own task. */
final class Submitter implements AsyncTaskExecutor {
    final PoolView target;
    final Decoration decoration;
    private final Runnable admission;

    /** {@code admission} throws if the closing context takes no more tasks from this thread. */
    Submitter(PoolView target, Decoration decoration, Runnable admission) {
        this.target = target;
        this.decoration = decoration;
        this.admission = admission;
    }

    Submitter to(PoolView view) {
        return new Submitter(view, decoration, admission);
    }

    void admit() {
        admission.run();
    }

    @Override
    public void execute(Runnable task) {
        admit();
        try {
            target.execute(decoration.of(task));
        } catch (RejectedExecutionException refusal) {
            throw translated(refusal);
        }
    }

    @Override
    public Future<?> submit(Runnable task) {
        admit();
        try {
            return target.submit(decoration.of(task));
        } catch (RejectedExecutionException refusal) {
            throw translated(refusal);
        }
    }

    @Override
    public <T> Future<T> submit(Callable<T> task) {
        admit();
        try {
            return target.submit(decoration.of(task));
        } catch (RejectedExecutionException refusal) {
            throw translated(refusal);
        }
    }

    @Override
    @SuppressWarnings("NullAway") // The result is a Void.
    public CompletableFuture<Void> submitCompletable(Runnable task) {
        return submitCompletable(Executors.callable(task, (Void) null));
    }

    @Override
    public <T> CompletableFuture<T> submitCompletable(Callable<T> task) {
        admit();
        Callable<T> decorated = decoration.of(task);
        try {
            return target.submitCompletable(() -> {
                try {
                    return decorated.call();
                } catch (Throwable failure) {
                    // Code written for Spring calls getCause() on what exceptionally() is given.
                    throw failure instanceof CompletionException wrapped ? wrapped : new CompletionException(failure);
                }
            });
        } catch (RejectedExecutionException refusal) {
            throw translated(refusal);
        }
    }

    static TaskRejectedException translated(RejectedExecutionException refusal) {
        return refusal instanceof TaskRejectedException own
                ? own
                : new TaskRejectedException(String.valueOf(refusal.getMessage()), refusal);
    }
}
