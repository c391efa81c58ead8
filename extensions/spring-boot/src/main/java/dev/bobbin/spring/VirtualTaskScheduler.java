package dev.bobbin.spring;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.SimpleAsyncTaskScheduler;
import org.springframework.scheduling.support.TaskUtils;
import org.springframework.util.ErrorHandler;

/**
 * Boot's {@code taskScheduler} under {@code spring.threads.virtual.enabled}. Spring's trigger thread hands each run to
 * the pool, so that runs may overlap as they do in Boot. A fixed delay counts from the end of a run, so the pool keeps
 * that time itself.
 */
@SuppressWarnings("serial")
class VirtualTaskScheduler extends SimpleAsyncTaskScheduler implements InitializingBean {
    private final VirtualPool pool;
    private @Nullable ErrorHandler errorHandler;

    VirtualTaskScheduler(ContextPools pools) {
        pool = new VirtualPool(pools, BootPool.SCHEDULER, this);
    }

    @Override
    public void afterPropertiesSet() {
        pool.open();
    }

    /** A future throws nothing for the error handler, whose wrapper would hide it from the pool. */
    @Override
    public void execute(Runnable task) {
        if (task instanceof Future) {
            pool.submitter().execute(task);
        } else {
            super.execute(task);
        }
    }

    /** Every way of submitting ends here. */
    @Override
    @SuppressWarnings("deprecation")
    public void execute(Runnable task, long startTimeout) {
        pool.submitter().execute(task);
    }

    @Override
    public <T> CompletableFuture<T> submitCompletable(Callable<T> task) {
        return pool.submitter().submitCompletable(task);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Duration delay) {
        return scheduleWithFixedDelay(task, getClock().instant(), delay);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Instant start, Duration delay) {
        return PoolProxy.of(BobbinPool.class, pool.submitter())
                .scheduleWithFixedDelay(
                        TaskUtils.decorateTaskWithErrorHandler(task, errorHandler, true),
                        TimeUnit.NANOSECONDS.convert(Duration.between(getClock().instant(), start)),
                        TimeUnit.NANOSECONDS.convert(delay),
                        TimeUnit.NANOSECONDS);
    }

    @Override
    public void setErrorHandler(ErrorHandler handler) {
        errorHandler = handler;
        super.setErrorHandler(handler);
    }

    @Override
    public void setTaskDecorator(TaskDecorator decorator) {
        pool.options.decoration.set(decorator);
    }

    @Override
    public void setTaskTerminationTimeout(long millis) {
        pool.awaitTermination(millis);
    }
}
