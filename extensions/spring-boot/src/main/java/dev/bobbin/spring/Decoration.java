package dev.bobbin.spring;

import dev.bobbin.spi.ThreadFactories;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;

/** Applies a {@link TaskDecorator} so that the pool can still tell a task's waiter when it drops the task. */
final class Decoration {
    private volatile @Nullable TaskDecorator current;

    /** A bean post-processor may call this on an executor that runs already. */
    void set(@Nullable TaskDecorator decorator) {
        current = decorator;
    }

    Runnable of(Runnable task) {
        TaskDecorator decorator = current;
        Runnable decorated = decorator == null ? task : decorator.decorate(task);
        if (decorated == task) {
            return task;
        }
        if (task instanceof CompletableFuture.AsynchronousCompletionTask
                || task.getClass().getNestHost() == ExecutorCompletionService.class) {
            return new Undroppable(decorated);
        }
        return task instanceof Future<?> future ? new Cancellable(decorated, future) : decorated;
    }

    /** As in Spring, the decorator is given a future, and so sees neither the result nor an exception. */
    <T> Callable<T> of(Callable<T> task) {
        TaskDecorator decorator = current;
        if (decorator == null) {
            return task;
        }
        FutureTask<T> future = new FutureTask<>(task);
        Runnable decorated = decorator.decorate(future);
        return () -> {
            decorated.run();
            if (future.cancel(false)) {
                throw new IllegalStateException("The TaskDecorator returned before the task had run");
            }
            try {
                return future.get();
            } catch (ExecutionException failure) {
                if (failure.getCause() instanceof Error error) {
                    throw error;
                }
                throw failure.getCause() instanceof Exception cause ? cause : failure;
            }
        };
    }

    /** A task whose waiter is out of reach. A pool knows such tasks by this interface, and refuses or runs them. */
    record Undroppable(Runnable task) implements Runnable, CompletableFuture.AsynchronousCompletionTask {
        @Override
        public void run() {
            task.run();
        }
    }

    /** Shows the pool the future that a decorator has hidden. */
    private static final class Cancellable extends FutureTask<@Nullable Void> {
        private final Future<?> hidden;

        Cancellable(Runnable decorated, Future<?> hidden) {
            super(decorated, null);
            this.hidden = hidden;
        }

        @Override
        public boolean isCancelled() {
            return hidden.isCancelled();
        }

        /** Only the decorator can have thrown, and nobody reads this future. */
        @Override
        protected void setException(Throwable failure) {
            super.setException(failure);
            ThreadFactories.reportUncaught(Thread.currentThread(), failure);
        }

        @Override
        protected void done() {
            // Has an effect only if the pool dropped this task, or the decorator did not run it.
            hidden.cancel(false);
        }
    }
}
