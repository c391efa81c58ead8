package dev.bobbin.executor;

import dev.bobbin.api.KeyedExecutor;
import dev.bobbin.api.PoolView;
import dev.bobbin.api.RunState;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.CompletableTask;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.Invocations;
import dev.bobbin.executor.task.TaskFuture;
import dev.bobbin.executor.task.TaskSink;
import dev.bobbin.executor.task.Terms;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Every way to hand a task over, written once for the pool, its leases and their views. They differ in their terms. */
abstract class Submitter implements PoolView, TaskSink {
    final Intake intake;

    Submitter(Intake intake) {
        this.intake = intake;
    }

    abstract Terms terms();

    /** Returns the pool or the lease whose lifecycle this shares. */
    abstract ThreadPool root();

    @Override
    public String name() {
        return intake.state().name();
    }

    @Override
    public PoolView withPriority(int priority) {
        return new View(intake, root(), terms().withPriority(priority));
    }

    @Override
    public KeyedExecutor withKey(Object key) {
        return new View(intake, root(), intake.withKey(terms(), Objects.requireNonNull(key, "key")));
    }

    @Override
    public PoolView withOwner(String owner) {
        if (Objects.requireNonNull(owner, "owner").isBlank()) {
            throw new IllegalArgumentException("owner='" + owner + "': must not be blank");
        }
        return new View(intake, root(), terms().withOwner(owner));
    }

    @Override
    public final Terms termsForTask() {
        return intake.termsForTask(terms());
    }

    @Override
    public final void accept(Envelope task) {
        intake.accept(task);
    }

    @Override
    public void execute(Runnable task) {
        intake.execute(Objects.requireNonNull(task, "task"), terms());
    }

    @Override
    public Future<?> submit(Runnable task) {
        return submit(task, null);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, @Nullable T result) {
        return submitFuture(task, result);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return submitFuture(task, TaskFuture.TO_BE_CALLED);
    }

    private <T extends @Nullable Object> Future<T> submitFuture(Object task, @Nullable Object result) {
        TaskFuture<T> future = new TaskFuture<>(Objects.requireNonNull(task, "task"), result, termsForTask());
        intake.accept(future);
        return future;
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> submitCompletable(Callable<T> task) {
        return CompletableTask.submit(Objects.requireNonNull(task, "task"), this);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
            throws InterruptedException {
        return Invocations.all(this, tasks, Clock.NEVER);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        return Invocations.all(this, tasks, Clock.in(unit.toNanos(timeout)));
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        return Objects.requireNonNull(Invocations.any(this, tasks, Clock.NEVER)).get();
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        Future<T> winner = Invocations.any(this, tasks, Clock.in(unit.toNanos(timeout)));
        if (winner == null) {
            throw new TimeoutException("No task succeeded within " + timeout + " " + unit);
        }
        return winner.get();
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return intake.schedule(task, null, terms(), unit.toNanos(delay), 0);
    }

    @Override
    public <V extends @Nullable Object> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        return intake.schedule(task, TaskFuture.TO_BE_CALLED, terms(), unit.toNanos(delay), 0);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        return intake.schedule(task, null, terms(), unit.toNanos(initialDelay), interval(task, "period", period, unit));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        return intake.schedule(task, null, terms(), unit.toNanos(initialDelay), -interval(task, "delay", delay, unit));
    }

    private static long interval(Runnable task, String name, long value, TimeUnit unit) {
        Objects.requireNonNull(task, "task");
        if (value <= 0) {
            throw new IllegalArgumentException(name + "=" + value + ": must be above zero");
        }
        return unit.toNanos(value);
    }

    @Override
    public boolean isShutdown() {
        return root().runState() != RunState.RUNNING;
    }

    @Override
    public boolean isTerminated() {
        return root().runState() == RunState.TERMINATED;
    }

    /** A pool or a lease seen with a priority, a key or an owner. It holds nothing else. */
    private static final class View extends Submitter implements KeyedExecutor {
        private final ThreadPool root;
        private final Terms terms;

        View(Intake intake, ThreadPool root, Terms terms) {
            super(intake);
            this.root = root;
            this.terms = terms;
        }

        @Override
        Terms terms() {
            return terms;
        }

        @Override
        ThreadPool root() {
            return root;
        }

        @Override
        public void shutdown() {
            root.shutdown();
        }

        @Override
        public List<Runnable> shutdownNow() {
            return root.shutdownNow();
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
            return root.awaitTermination(timeout, unit);
        }

        /** Overrides the method that {@code ExecutorService} has from Java 19 on. */
        @SuppressWarnings({"MissingOverride", "UnusedMethod", "EffectivelyPrivate"})
        public void close() {
            root.close();
        }
    }
}
