package dev.bobbin.executor.task;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.spi.ShortLock;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The stages that grow from one {@code submitCompletable}. It sends their asynchronous steps to the view that the first
 * task came through, and knows which of them have not started, for a worker that waits for a stage.
 */
final class Pipeline extends ShortLock implements Executor {
    private final TaskHost host;
    private final TaskSink stages;

    @GuardedBy("this")
    private final ArrayDeque<TaskFuture<?>> tasks = new ArrayDeque<>(2);

    Pipeline(TaskHost host, TaskSink stages) {
        this.host = host;
        this.stages = stages;
    }

    @Override
    public void execute(Runnable step) {
        TaskFuture<?> task = new TaskFuture<>(step, null, stages.termsForTask());
        add(task);
        try {
            stages.accept(task);
        } catch (RuntimeException | Error refusal) {
            task.abandon();
            throw refusal;
        }
        host.awaitedTaskAdded();
    }

    void add(TaskFuture<?> task) {
        lock();
        try {
            while (!tasks.isEmpty() && !tasks.getFirst().isUnstarted()) {
                tasks.removeFirst();
            }
            tasks.add(task);
        } finally {
            unlock();
        }
    }

    private List<Envelope> unstartedTasks() {
        lock();
        try {
            return tasks.stream()
                    .filter(TaskFuture::isUnstarted)
                    .<Envelope>map(task -> task)
                    .toList();
        } finally {
            unlock();
        }
    }

    /** A future whose dependents belong to the same pipeline. */
    static class Stage<T extends @Nullable Object> extends CompletableFuture<T> implements Awaited {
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
}
