package dev.bobbin.spring;

import jakarta.annotation.Priority;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;

/** What {@link BobbinTaskExecutor} is, under {@code spring.threads.virtual.enabled}. */
@Priority(0)
@SuppressWarnings("serial")
class VirtualTaskExecutor extends SimpleAsyncTaskExecutor implements InitializingBean {
    private final VirtualPool pool;

    VirtualTaskExecutor(ContextPools pools) {
        pool = new VirtualPool(pools, BootPool.EXECUTOR, this);
    }

    @Override
    public void afterPropertiesSet() {
        pool.open();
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
    public void setTaskDecorator(TaskDecorator decorator) {
        pool.options.decoration.set(decorator);
    }

    @Override
    public void setTaskTerminationTimeout(long millis) {
        pool.awaitTermination(millis);
    }

    @Override
    public void setCancelRemainingTasksOnClose(boolean cancel) {
        pool.options.cancelOnClose = cancel;
    }

    @Override
    public void setRejectTasksWhenLimitReached(boolean reject) {
        pool.rejectAtLimit = reject;
    }
}
