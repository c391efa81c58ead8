package dev.bobbin.spring;

import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Boot's {@code taskScheduler}. Spring keeps the triggers and the error handling, and the pool keeps the time. */
@SuppressWarnings("serial")
class BobbinTaskScheduler extends ThreadPoolTaskScheduler {
    private final ContextPools pools;
    private final Options options = new Options();
    private @Nullable BobbinPool pool;

    BobbinTaskScheduler(ContextPools pools) {
        this.pools = pools;
    }

    @Override
    protected ScheduledExecutorService createExecutor(
            int size, ThreadFactory factory, RejectedExecutionHandler handler) {
        if (pool == null) {
            Map<String, String> settings = options.with(BootPool.scheduler(size), this, pools.binder());
            ContextPools.Entry entry = pools.open(
                    BootPool.SCHEDULER,
                    settings,
                    options.late(),
                    config -> Options.isSpecial(factory, this, config)
                            ? Pools.create(
                                    config.with(Map.of("factory", "custom")),
                                    Parts.none().withThreadFactory(factory))
                            : Pools.create(config));
            pool = PoolProxy.of(BobbinPool.class, entry.submitter(options.decoration));
        }
        return pool;
    }

    /** A future throws nothing for the error handler, whose wrapper would hide it from the pool. */
    @Override
    public void execute(Runnable task) {
        if (task instanceof Future) {
            getScheduledExecutor().execute(task);
        } else {
            super.execute(task);
        }
    }

    @Override
    public <T> CompletableFuture<T> submitCompletable(Callable<T> task) {
        return ((BobbinPool) getScheduledExecutor()).submitCompletable(task);
    }

    /** {@link PoolLifecycle} closes the pool. */
    @Override
    public void destroy() {}

    @Override
    public int getPoolSize() {
        return pool == null ? super.getPoolSize() : pool.stats().poolSize();
    }

    @Override
    public int getActiveCount() {
        return pool == null ? 0 : pool.stats().activeCount();
    }

    @Override
    public void setPoolSize(int size) {
        super.setPoolSize(size);
        if (pool != null) {
            pool.reconfigure(pool.config().with(Map.of("core", size)));
        }
    }

    @Override
    public void setTaskDecorator(TaskDecorator decorator) {
        options.decoration.set(decorator);
    }

    @Override
    public void setAcceptTasksAfterContextClose(boolean accept) {
        options.acceptAfterClose = accept;
        super.setAcceptTasksAfterContextClose(accept);
    }

    @Override
    public void setWaitForTasksToCompleteOnShutdown(boolean wait) {
        options.awaitTermination = wait;
        super.setWaitForTasksToCompleteOnShutdown(wait);
    }

    @Override
    public void setAwaitTerminationSeconds(int seconds) {
        setAwaitTerminationMillis(seconds * 1000L);
    }

    @Override
    public void setAwaitTerminationMillis(long millis) {
        options.awaitMillis = millis;
        super.setAwaitTerminationMillis(millis);
    }
}
