package dev.bobbin.executor.task;

import dev.bobbin.spi.Backoff;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The task of {@code submitCompletable}. The pool holds this object and the user its {@link #future}; whichever of the
 * two ends first ends the other.
 */
public final class CompletableTask<V extends @Nullable Object> extends TaskFuture<V> {
    private final Result future;

    private CompletableTask(Callable<V> task, Terms terms, TaskSink view) {
        super(task, TO_BE_CALLED, terms);
        future = new Result(new Pipeline(terms.host, view));
    }

    /** Submits a task through a view, which its future's asynchronous stages then go through too. */
    public static <V extends @Nullable Object> CompletableFuture<V> submit(Callable<V> body, TaskSink view) {
        CompletableTask<V> task = new CompletableTask<>(body, view.termsForTask(), view);
        task.future.pipeline.add(task);
        view.accept(task);
        return task.future;
    }

    @Override
    Runnable visible() {
        return future;
    }

    @Override
    void cancelledWhileWaiting() {
        terms().host.cancelledWhileWaiting(this, true);
    }

    /** Completes the future here, so that the stages which depend on it run in the task's context. */
    @Override
    @SuppressWarnings("unchecked") // The task is the constructor's Callable<V>.
    @Nullable
    Object call(Callable<?> task) throws Exception {
        V value;
        try {
            value = (V) task.call();
        } catch (Throwable failure) {
            // What a cancelled task throws is its answer to the interrupt.
            if (!isCancelled()) {
                future.fail(failure);
            }
            throw failure;
        }
        if (!isCancelled()) {
            future.succeed(value);
        }
        return null;
    }

    /** A {@code Runnable} too, like any future that {@code shutdownNow} hands back. */
    private final class Result extends Stage<V> implements RunnableFuture<V> {
        Result(Pipeline pipeline) {
            super(pipeline);
        }

        void succeed(V value) {
            super.complete(value);
        }

        /** Recording a failure takes memory, and the waiter hears of it in no other way. Null is a cancellation. */
        void fail(@Nullable Throwable failure) {
            for (int attempts = 0; !isDone(); attempts++) {
                try {
                    if (failure == null) {
                        super.cancel(false);
                    } else {
                        super.completeExceptionally(
                                failure instanceof CompletionException ? failure : new CompletionException(failure));
                    }
                } catch (OutOfMemoryError full) {
                    Backoff.awaitPeer(attempts);
                }
            }
        }

        @Override
        public void run() {
            CompletableTask.this.run();
        }

        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            // The task first: the stages that this sets off may be slow, and it must not start meanwhile.
            if (!isDone()) {
                CompletableTask.this.cancel(mayInterruptIfRunning);
                fail(null);
            }
            return isCancelled();
        }

        @Override
        public boolean complete(V value) {
            stopWaiting();
            return super.complete(value);
        }

        @Override
        public boolean completeExceptionally(Throwable failure) {
            Objects.requireNonNull(failure, "failure");
            stopWaiting();
            return super.completeExceptionally(failure);
        }

        /** A task that has started is left to finish. */
        private void stopWaiting() {
            if (isUnstarted()) {
                CompletableTask.this.cancel(false);
            }
        }
    }
}
