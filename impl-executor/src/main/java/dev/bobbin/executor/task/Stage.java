package dev.bobbin.executor.task;

import dev.bobbin.executor.sync.Clock;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A future whose dependents belong to the same pipeline, which learns of the other futures that they wait for. */
class Stage<T extends @Nullable Object> extends CompletableFuture<T> implements Awaited {
    final Pipeline pipeline;

    Stage(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    @Override
    public final Executor defaultExecutor() {
        return pipeline;
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> newIncompleteFuture() {
        return new Stage<>(pipeline);
    }

    @Override
    public final List<Envelope> unstartedTasks() {
        return pipeline.unstartedTasks();
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> thenCompose(
            Function<? super T, ? extends CompletionStage<U>> next) {
        return super.thenCompose(noting(next));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> thenComposeAsync(
            Function<? super T, ? extends CompletionStage<U>> next) {
        return super.thenComposeAsync(noting(next));
    }

    @Override
    public final <U extends @Nullable Object> CompletableFuture<U> thenComposeAsync(
            Function<? super T, ? extends CompletionStage<U>> next, Executor executor) {
        return super.thenComposeAsync(noting(next), executor);
    }

    @Override
    public final <U extends @Nullable Object, V extends @Nullable Object> CompletableFuture<V> thenCombine(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> both) {
        return super.thenCombine(pipeline.dependOn(other), both);
    }

    @Override
    public final <U extends @Nullable Object, V extends @Nullable Object> CompletableFuture<V> thenCombineAsync(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> both) {
        return super.thenCombineAsync(pipeline.dependOn(other), both);
    }

    @Override
    public final <U extends @Nullable Object, V extends @Nullable Object> CompletableFuture<V> thenCombineAsync(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> both, Executor executor) {
        return super.thenCombineAsync(pipeline.dependOn(other), both, executor);
    }

    private <U extends @Nullable Object> Function<T, CompletionStage<U>> noting(
            Function<? super T, ? extends CompletionStage<U>> next) {
        Objects.requireNonNull(next, "next");
        return value -> pipeline.dependOn(next.apply(value));
    }

    @Override
    public final T get() throws InterruptedException, ExecutionException {
        awaitOnWorker();
        return super.get();
    }

    @Override
    public final T join() {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    awaitOnWorker();
                    return super.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A worker waits through the pool, which then knows that it does. */
    private void awaitOnWorker() throws InterruptedException {
        if (!isDone() && pipeline.host.isWorkerThread()) {
            Waiters waiters = new Waiters();
            whenComplete((value, failure) -> waiters.unparkAll());
            waiters.await(this, pipeline.host, Clock.NEVER);
        }
    }
}
