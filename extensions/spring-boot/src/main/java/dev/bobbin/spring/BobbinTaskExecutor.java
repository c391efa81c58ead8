package dev.bobbin.spring;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.jdk.BobbinThreadPoolExecutor;
import jakarta.annotation.Priority;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.util.Assert;

/**
 * Boot's {@code applicationTaskExecutor}, of the class that applications inject. Its priority keeps it the executor that
 * is found by type once there are named pools, while a parameter with a pool's name still gets that pool.
 */
@Priority(0)
@SuppressWarnings("serial")
class BobbinTaskExecutor extends ThreadPoolTaskExecutor {
    private final ContextPools pools;
    private final Options options = new Options();
    private boolean coreTimeout;
    private boolean prestart;
    private @Nullable BobbinThreadPoolExecutor executor;
    private @Nullable Submitter submitter;

    BobbinTaskExecutor(ContextPools pools) {
        this.pools = pools;
    }

    @Override
    protected ExecutorService initializeExecutor(ThreadFactory factory, RejectedExecutionHandler handler) {
        if (executor == null) {
            Map<String, String> sizes = BootPool.executor(
                    getCorePoolSize(), getMaxPoolSize(), getQueueCapacity(), getKeepAliveSeconds(), coreTimeout);
            sizes.put("prestart", "" + prestart);
            Map<String, String> settings = options.with(sizes, this, pools.binder());
            submitter = pools.open(
                            BootPool.EXECUTOR, settings, options.late(), config -> make(config, factory, handler))
                    .submitter(options.decoration);
        }
        return getThreadPoolExecutor();
    }

    private ManagedPool make(PoolConfig config, ThreadFactory factory, RejectedExecutionHandler handler) {
        BobbinThreadPoolExecutor made = new BobbinThreadPoolExecutor(config) {
            @Override
            public void execute(Runnable task) {
                submitter().execute(task);
            }

            @Override
            public Future<?> submit(Runnable task) {
                return submitter().submit(task);
            }

            @Override
            public <T> Future<T> submit(Callable<T> task) {
                return submitter().submit(task);
            }
        };
        if (Options.isSpecial(factory, this, config)) {
            made.setThreadFactory(factory);
        }
        if (handler.getClass() != ThreadPoolExecutor.AbortPolicy.class
                && !config.stated().containsKey("policy")) {
            made.setRejectedExecutionHandler(handler);
        }
        executor = made;
        return made.pool();
    }

    private Submitter submitter() {
        Assert.state(submitter != null, "The executor has not been initialized");
        return submitter;
    }

    @Override
    public void execute(Runnable task) {
        submitter().execute(task);
    }

    @Override
    public Future<?> submit(Runnable task) {
        return submitter().submit(task);
    }

    @Override
    public <T> Future<T> submit(Callable<T> task) {
        return submitter().submit(task);
    }

    @Override
    public CompletableFuture<Void> submitCompletable(Runnable task) {
        return submitter().submitCompletable(task);
    }

    @Override
    public <T> CompletableFuture<T> submitCompletable(Callable<T> task) {
        return submitter().submitCompletable(task);
    }

    @Override
    public ThreadPoolExecutor getThreadPoolExecutor() {
        return executor == null ? super.getThreadPoolExecutor() : executor;
    }

    /** {@link PoolLifecycle} closes the pool. */
    @Override
    public void destroy() {}

    @Override
    public int getCorePoolSize() {
        return executor == null ? super.getCorePoolSize() : executor.getCorePoolSize();
    }

    @Override
    public int getMaxPoolSize() {
        return executor == null ? super.getMaxPoolSize() : executor.getMaximumPoolSize();
    }

    @Override
    public int getKeepAliveSeconds() {
        return executor == null
                ? super.getKeepAliveSeconds()
                : (int) Math.min(executor.pool().config().keepAlive().toSeconds(), Integer.MAX_VALUE);
    }

    @Override
    public int getQueueCapacity() {
        return executor == null
                ? super.getQueueCapacity()
                : executor.pool().config().queueCapacity();
    }

    @Override
    public int getPoolSize() {
        return executor == null ? super.getPoolSize() : executor.getPoolSize();
    }

    @Override
    public int getQueueSize() {
        return executor == null ? 0 : executor.pool().stats().queueSize();
    }

    @Override
    public int getActiveCount() {
        return executor == null ? 0 : executor.getActiveCount();
    }

    @Override
    public void setCorePoolSize(int size) {
        change("core", size);
        super.setCorePoolSize(size);
    }

    @Override
    public void setMaxPoolSize(int size) {
        change("max", size);
        super.setMaxPoolSize(size);
    }

    @Override
    public void setKeepAliveSeconds(int seconds) {
        change("keepAlive", seconds + "s");
        super.setKeepAliveSeconds(seconds);
    }

    @Override
    public void setQueueCapacity(int capacity) {
        change("queue.capacity", capacity);
        super.setQueueCapacity(capacity);
    }

    @Override
    public void setAllowCoreThreadTimeOut(boolean allow) {
        change("coreTimeout", allow);
        coreTimeout = allow;
    }

    private void change(String key, Object value) {
        if (executor != null) {
            executor.pool().reconfigure(executor.pool().config().with(Map.of(key, value)));
        }
    }

    @Override
    public void setPrestartAllCoreThreads(boolean prestart) {
        this.prestart = prestart;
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
